#include "format/description/Prices.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

#include <array>

using namespace llvm;

namespace profcc {
namespace {

struct Row {
  StringLiteral Names; ///< Separated by spaces. They cost about the same.
  Price OnX86;
  struct {
    unsigned PerCall, PerKibibyte = 0;
  } OnAArch64;
};

using enum SizeSource;

constexpr Price typically(unsigned PerCall) {
  return {.PerCall = PerCall, .IsTypical = true};
}

/// test/benchmark/prices measures these, and docs/cost.md lists those for
/// x86-64.
constexpr Row Table[] = {
    {"memcpy memmove mempcpy __memcpy_chk __memmove_chk",
     {8, 116, Third},
     {12, 122}},
    {"memset __memset_chk", {9, 68, Third}, {11, 66}},
    {"memcmp bcmp", {16, 145, Third}, {12, 335}},
    {"memchr memrchr", {16, 136, Third}, {11, 392}},
    {"strlen strnlen", {11, 113, Result}, {28, 201}},
    {"calloc", {132, 126, FirstTimesSecond}, {148, 136}},
    {"fwrite fread", {125, 165, SecondTimesThird}, {137, 204}},
    {"strcmp strncmp strcasecmp strncasecmp strchr strrchr",
     typically(20),
     {33}},
    {"strncpy strcpy stpcpy strcat strstr strspn strcspn", typically(50), {68}},
    {"strdup strndup", typically(86), {100}},
    {"malloc", {41}, {54}},
    {"_Znwm _Znam _ZnwmRKSt9nothrow_t _ZnamRKSt9nothrow_t", {54}, {67}},
    {"free _ZdlPv _ZdaPv _ZdlPvm _ZdaPvm", {93}, {116}},
    {"realloc", {345}, {375}},
    {"__errno_location __ctype_b_loc __ctype_toupper_loc __ctype_tolower_loc",
     {3},
     {5}},
    {"toupper tolower", {11}, {11}},
    {"strtol strtoul strtoll strtoull atoi atol", {181}, {156}},
    {"strtod strtof atof", {724}, {674}},
    {"snprintf sprintf printf fprintf vsnprintf vfprintf __snprintf_chk "
     "__sprintf_chk __printf_chk __fprintf_chk",
     typically(714),
     {678}},
    {"fputs puts", typically(134), {146}},
    {"fputc putc putchar fgetc getc getchar", {20}, {20}},
    {"getenv", {427}, {331}},
    {"_setjmp setjmp __sigsetjmp", {28}, {34}},
    {"longjmp _longjmp siglongjmp __longjmp_chk", {59}, {63}},
    {"__cxa_guard_acquire", {17}, {20}},
    {"__cxa_guard_release", {6}, {13}},
    {"__cxa_atexit atexit", {236}, {234}},
    {"_ZNSt8ios_base4InitC1Ev", {41}, {31}},
    {"pthread_mutex_lock pthread_mutex_trylock", {32}, {36}},
    {"pthread_mutex_unlock", {23}, {31}},
    {"floor floorf ceil ceilf trunc truncf rint rintf", {2}, {2}},
    {"sinf cosf expf exp2f logf log2f", {33}, {32}},
    {"exp exp2 log log2 log10 powf", {51}, {33}},
    {"sin cos fmod fmodf", {89}, {105}},
    {"pow tan atan atan2 atan2f asin acos", {125}, {100}},
    {"__dynamic_cast", {86}, {73}},
    {"_ZSt11_Hash_bytesPKvmm", typically(72), {58}},
    {"_ZSt18_Rb_tree_incrementPSt18_Rb_tree_node_base "
     "_ZSt18_Rb_tree_incrementPKSt18_Rb_tree_node_base "
     "_ZNSt8__detail15_List_node_base7_M_hookEPS0_ "
     "_ZNSt8__detail15_List_node_base9_M_unhookEv",
     {11},
     {7}},
    {"_ZSt18_Rb_tree_decrementPSt18_Rb_tree_node_base "
     "_ZSt18_Rb_tree_decrementPKSt18_Rb_tree_node_base",
     {20},
     {17}},
    {"_ZSt29_Rb_tree_insert_and_rebalancebPSt18_Rb_tree_node_baseS0_RS_",
     {39},
     {37}},
    {"_ZSt28_Rb_tree_rebalance_for_erasePSt18_Rb_tree_node_baseRS_",
     {80},
     {77}},
    {"_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7compareEPKc "
     "_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7compareEmmPKc "
     "_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7compareERKS4_ "
     "_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEaSERKS4_ "
     "_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE9_M_assignERKS4_ "
     "_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE9_M_createERmm",
     typically(69),
     {80}},
    {"_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE6appendEPKc "
     "_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE9_M_appendEPKcm "
     "_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE10_M_replaceEmmPKcm "
     "_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE14_M_replace_"
     "auxEmmmc",
     typically(85),
     {97}},
    {"_ZNSo3putEc", {62}, {62}},
    {"_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc "
     "_ZSt16__ostream_insertIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_"
     "PKS3_l _ZNSo5writeEPKcl",
     typically(167),
     {180}},
    {"_ZNSolsEi _ZNSo9_M_insertIlEERSoT_ _ZNSo9_M_insertImEERSoT_",
     {314},
     {298}},
};

} // namespace

const Price *priceOf(StringRef Name, Processor On) {
  static const auto ByName = [] {
    StringMap<std::array<Price, 2>> Prices; // By processor.
    for (const Row &Entry : Table) {
      Price OnAArch64 = Entry.OnX86;
      OnAArch64.PerCall = Entry.OnAArch64.PerCall;
      OnAArch64.PerKibibyte = Entry.OnAArch64.PerKibibyte;
      for (StringRef Each : split(Entry.Names, ' '))
        Prices[Each] = {Entry.OnX86, OnAArch64};
    }
    return Prices;
  }();
  auto Found = ByName.find(Name);
  auto Column = static_cast<std::size_t>(On);
  if (Found == ByName.end() || Column >= Found->second.size())
    return nullptr;
  return &Found->second[Column];
}

} // namespace profcc
