#include "runtime/linux/Launch.h"

#include "runtime/linux/Descriptors.h"

#include <elf.h>

extern "C" [[gnu::weak, gnu::visibility("default")]] char **__environ;
/// Only glibc has this.
extern "C" [[gnu::weak, gnu::visibility("default")]] void *__libc_stack_end;

namespace profcc::runtime {
namespace {

const char *findVariable(char **Environment, Text NameAndEquals) {
  for (; Environment && *Environment; ++Environment) {
    Text Entry(*Environment);
    if (Entry.startsWith(NameAndEquals) && Entry.Size > NameAndEquals.Size)
      return Entry.Data + NameAndEquals.Size;
  }
  return nullptr;
}

/// The address of the argument count, or 0.
std::uintptr_t startOfStack() {
  std::uintptr_t Address = 0;
  withOwnDescriptors([&] {
    char Buffer[512];
    ThreadStatus Status(readFile("/proc/self/stat", Buffer, sizeof Buffer));
    Address = Status.field(ThreadStatus::StartOfStack).number();
  });
  return Address;
}

/// The same without /proc, while the environment is still the kernel's. In
/// front of that lie the count, as many arguments, and a null.
long *startOfStackBelow(char **Environment) {
  if (!Environment || systemCall(SYS_gettid) != systemCall(SYS_getpid))
    return nullptr;
  auto *Here = static_cast<long *>(__builtin_frame_address(0));
  auto *Null = reinterpret_cast<long *>(Environment) - 1;
  if (Null < Here || *Null)
    return nullptr;
  for (long *Count = Null - 2; Count > Here && Count[1]; --Count)
    if (*Count == Null - Count - 1)
      return Count;
  return nullptr;
}

} // namespace

bool isGlibc() { return &__libc_stack_end; }

int countOwnArguments(int Count, char **Arguments) {
  int Own = 0;
  while (Own + 2 < Count && Arguments[Own + 1] && Arguments[Own + 2] &&
         Text(Arguments[Own + 1]) == "-llvmprof-output")
    Own += 2;
  return Own;
}

Launch::Launch(int Count, char **Arguments, char **Environment)
    : Count(Count), Arguments(Arguments), Environment(Environment) {
  if (!Arguments)
    return;
  // The program may have put nulls among the environment's pointers, so the
  // vector is known by its first type, which is neither null nor an address.
  Auxiliary = reinterpret_cast<std::uintptr_t *>(Arguments + Count + 1);
  constexpr std::uintptr_t LowestAddress = 4096;
  while (*Auxiliary == 0 || *Auxiliary >= LowestAddress)
    ++Auxiliary;
}

Launch Launch::discover() {
  char **Environment = &__environ ? __environ : nullptr;
  auto *Stack = reinterpret_cast<long *>(startOfStack());
  if (!Stack)
    Stack = startOfStackBelow(Environment);
  if (!Stack)
    return {0, nullptr, Environment};
  return {static_cast<int>(*Stack), reinterpret_cast<char **>(Stack + 1),
          Environment};
}

const char *Launch::variable(Text NameAndEquals) const {
  const char *Value = findVariable(Environment, NameAndEquals);
  if (Value || !Arguments)
    return Value;
  return findVariable(Arguments + Count + 1, NameAndEquals);
}

std::uintptr_t *Launch::findAuxiliary(std::uintptr_t Type) const {
  for (std::uintptr_t *Entry = Auxiliary; Entry; Entry += 2) {
    if (Entry[0] == Type)
      return &Entry[1];
    if (Entry[0] == AT_NULL)
      break;
  }
  return nullptr;
}

std::uintptr_t Launch::auxiliary(std::uintptr_t Type) const {
  std::uintptr_t *Value = findAuxiliary(Type);
  return Value ? *Value : 0;
}

bool Launch::isPrivileged() const {
  if (Auxiliary)
    return auxiliary(AT_SECURE);
  return systemCall(SYS_getuid) != systemCall(SYS_geteuid) ||
         systemCall(SYS_getgid) != systemCall(SYS_getegid);
}

std::uintptr_t *Launch::sharedWord() const { return findAuxiliary(AT_NULL); }

} // namespace profcc::runtime
