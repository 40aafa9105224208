#include "format/description/Prices.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace profcc {
namespace {

struct Row {
  StringLiteral Names; ///< Separated by spaces. They cost about the same.
  Price Each;
};

using enum SizeSource;

constexpr Price typically(unsigned PerCall) {
  return {.PerCall = PerCall, .IsTypical = true};
}

/// test/benchmark/prices measures these, and docs/cost.md lists them.
constexpr Row Table[] = {
    {"memcpy memmove mempcpy __memcpy_chk __memmove_chk", {8, 116, Third}},
    {"memset __memset_chk", {9, 68, Third}},
    {"memcmp bcmp", {16, 145, Third}},
    {"memchr memrchr", {16, 136, Third}},
    {"strlen strnlen", {11, 113, Result}},
    {"calloc", {132, 126, FirstTimesSecond}},
    {"fwrite fread", {125, 165, SecondTimesThird}},
    {"strcmp strncmp strcasecmp strncasecmp strchr strrchr", typically(20)},
    {"strncpy strcpy stpcpy strcat strstr strspn strcspn", typically(50)},
    {"strdup strndup", typically(86)},
    {"malloc", {41}},
    {"_Znwm _Znam _ZnwmRKSt9nothrow_t _ZnamRKSt9nothrow_t", {54}},
    {"free _ZdlPv _ZdaPv _ZdlPvm _ZdaPvm", {93}},
    {"realloc", {345}},
    {"__errno_location __ctype_b_loc __ctype_toupper_loc __ctype_tolower_loc",
     {3}},
    {"toupper tolower", {11}},
    {"strtol strtoul strtoll strtoull atoi atol", {181}},
    {"strtod strtof atof", {724}},
    {"snprintf sprintf printf fprintf vsnprintf vfprintf __snprintf_chk "
     "__sprintf_chk __printf_chk __fprintf_chk",
     typically(714)},
    {"fputs puts", typically(134)},
    {"fputc putc putchar fgetc getc getchar", {20}},
    {"getenv", {427}},
    {"_setjmp setjmp __sigsetjmp", {28}},
    {"longjmp _longjmp siglongjmp __longjmp_chk", {59}},
    {"__cxa_guard_acquire", {17}},
    {"__cxa_guard_release", {6}},
    {"__cxa_atexit atexit", {236}},
    {"_ZNSt8ios_base4InitC1Ev", {41}},
    {"pthread_mutex_lock pthread_mutex_trylock", {32}},
    {"pthread_mutex_unlock", {23}},
    {"floor floorf ceil ceilf trunc truncf rint rintf", {2}},
    {"sinf cosf expf exp2f logf log2f", {33}},
    {"exp exp2 log log2 log10 powf", {51}},
    {"sin cos fmod fmodf", {89}},
    {"pow tan atan atan2 atan2f asin acos", {125}},
    {"__dynamic_cast", {86}},
    {"_ZSt11_Hash_bytesPKvmm", typically(72)},
    {"_ZSt18_Rb_tree_incrementPSt18_Rb_tree_node_base "
     "_ZSt18_Rb_tree_incrementPKSt18_Rb_tree_node_base "
     "_ZNSt8__detail15_List_node_base7_M_hookEPS0_ "
     "_ZNSt8__detail15_List_node_base9_M_unhookEv",
     {11}},
    {"_ZSt18_Rb_tree_decrementPSt18_Rb_tree_node_base "
     "_ZSt18_Rb_tree_decrementPKSt18_Rb_tree_node_base",
     {20}},
    {"_ZSt29_Rb_tree_insert_and_rebalancebPSt18_Rb_tree_node_baseS0_RS_", {39}},
    {"_ZSt28_Rb_tree_rebalance_for_erasePSt18_Rb_tree_node_baseRS_", {80}},
    {"_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7compareEPKc "
     "_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7compareEmmPKc "
     "_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7compareERKS4_ "
     "_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEaSERKS4_ "
     "_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE9_M_assignERKS4_ "
     "_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE9_M_createERmm",
     typically(69)},
    {"_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE6appendEPKc "
     "_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE9_M_appendEPKcm "
     "_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE10_M_replaceEmmPKcm "
     "_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE14_M_replace_"
     "auxEmmmc",
     typically(85)},
    {"_ZNSo3putEc", {62}},
    {"_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc "
     "_ZSt16__ostream_insertIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_"
     "PKS3_l _ZNSo5writeEPKcl",
     typically(167)},
    {"_ZNSolsEi _ZNSo9_M_insertIlEERSoT_ _ZNSo9_M_insertImEERSoT_", {314}},
};

} // namespace

const Price *priceOf(StringRef Name) {
  static const StringMap<const Price *> ByName = [] {
    StringMap<const Price *> Prices;
    for (const Row &Entry : Table)
      for (StringRef Each : split(Entry.Names, ' '))
        Prices[Each] = &Entry.Each;
    return Prices;
  }();
  return ByName.lookup(Name);
}

} // namespace profcc
