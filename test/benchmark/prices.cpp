// Calls each function of the table of prices in a typical way, for the script
// beside this file. It is built without optimisation, so no call is expanded.

#include <cctype>
#include <cerrno>
#include <cmath>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cxxabi.h>
#include <ios>
#include <list>
#include <map>
#include <mutex>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>

namespace {

constexpr int Rounds = 1000;

void useMemory(std::size_t Size) {
  std::vector<char> One(Size + 1, 'a'), Other(Size + 1, 'a');
  One.back() = Other.back() = 0;
  std::FILE *Sink = std::fopen("/dev/null", "w");
  std::FILE *Source = std::fopen("/dev/zero", "r");
  volatile std::size_t Used = 0;
  for (int Round = 0; Round < Rounds; ++Round) {
    std::memset(One.data(), 'a', Size);
    std::memcpy(Other.data(), One.data(), Size);
    Used = std::memcmp(One.data(), Other.data(), Size);
    Used = std::memchr(One.data(), 'b', Size) != nullptr;
    Used = std::strlen(One.data());
    std::free(std::calloc(1, Size));
    std::fwrite(One.data(), 1, Size, Sink);
    Used = std::fread(Other.data(), 1, Size, Source);
  }
  static_cast<void>(Used);
  std::fclose(Sink);
  std::fclose(Source);
}

void useC() {
  std::FILE *Sink = std::fopen("/dev/null", "w");
  std::FILE *Source = std::fopen("/dev/zero", "r");
  std::mutex Lock;
  char Word[64] = "twelve chars", Copy[64] = "";
  volatile double Used = 0;
  for (int Round = 1; Round <= Rounds; ++Round) {
    // Four blocks at once, of sizes that vary.
    void *Blocks[4];
    for (void *&Block : Blocks)
      Block = std::malloc(16 + Round % 200);
    Blocks[0] = std::realloc(Blocks[0], 2 * (16 + Round % 200) + 1);
    for (void *Block : Blocks)
      std::free(Block);
    std::free(strdup(Word));
    std::strncpy(Copy, Word, 16);
    Used = std::strcmp(Word, Copy) + std::strncmp(Word, Copy, 8);
    Used = std::strchr(Word, 's') == std::strstr(Word, "rs");
    Used = std::toupper(Round % 128) + errno;
    Used = static_cast<double>(std::strtol("12345", nullptr, 10));
    Used = std::strtod("123.45", nullptr);
    std::snprintf(Copy, sizeof Copy, "n = %d", Round);
    std::fputs(Word, Sink);
    std::fputc(std::fgetc(Source), Sink);
    const std::lock_guard Held(Lock);
    const double X = Round / 100.0;
    const auto Y = static_cast<float>(X);
    Used = std::floor(X) + std::fmod(X, 0.7) + std::sin(X) + std::exp(X) +
           std::log(X) + std::pow(X, 1.5) + std::atan2(X, 2.0);
    Used = std::sin(Y) + std::exp(Y) + std::pow(Y, 1.5F);
  }
  static_cast<void>(Used);
  std::fclose(Sink);
  std::fclose(Source);
}

struct Base {
  virtual ~Base() = default;
};
struct Derived : Base {};

void useCxx() {
  std::map<int, int> Tree;
  std::list<int> List;
  std::ostringstream Stream;
  volatile std::size_t Used = 0;
  for (int Round = 0; Round < Rounds; ++Round) {
    Base *Object = new Derived;
    Used = dynamic_cast<Derived *>(Object) != nullptr;
    delete Object;
    Tree[Round * 7919 % Rounds] = Round;
    List.push_back(Round);
    std::string Text("short"), Other;
    Text.append("er");
    Other = Text;
    Text.replace(0, 1, "S");
    Used = Text.compare("Shorter") + std::hash<std::string>()(Text);
    Stream << "a word" << Round;
    Stream.put(' ');
  }
  for (auto Entry = Tree.begin(); Entry != Tree.end();)
    Tree.erase(Entry++->first);
  static_cast<void>(Used);
}

/// What a harmless change may add a call of, such as a new static variable.
void useHousekeeping() {
  volatile bool Used = false;
  for (volatile int Round = 0; Round < Rounds; Round = Round + 1) {
    std::jmp_buf Back;
    if (setjmp(Back) == 0)
      std::longjmp(Back, 1);
    __cxxabiv1::__guard Guard = 0;
    __cxxabiv1::__cxa_guard_acquire(&Guard);
    __cxxabiv1::__cxa_guard_release(&Guard);
    __cxxabiv1::__cxa_atexit([](void *) {}, nullptr, nullptr);
    const std::ios_base::Init Streams;
    Used = std::getenv("NOT_SET") != nullptr;
  }
  static_cast<void>(Used);
}

} // namespace

int main(int Count, char **Arguments) {
  if (Count > 1) {
    useMemory(std::strtoul(Arguments[1], nullptr, 10));
    return 0;
  }
  useC();
  useCxx();
  useHousekeeping();
}
