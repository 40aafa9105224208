#include "runtime/Machine.h"

#include "runtime/System.h"

#include <asm/prctl.h>

namespace profcc::runtime {

long rawSystemCall(long Number, long A, long B, long C, long D, long E,
                   long F) {
  register long R10 asm("r10") = D;
  register long R8 asm("r8") = E;
  register long R9 asm("r9") = F;
  asm volatile("syscall"
               : "+a"(Number)
               : "D"(A), "S"(B), "d"(C), "r"(R10), "r"(R8), "r"(R9)
               : "rcx", "r11", "memory");
  return Number;
}

std::uintptr_t threadPointer() {
  std::uintptr_t Pointer;
  asm volatile("mov %%fs:0, %0" : "=r"(Pointer));
  return Pointer;
}

void ensureThreadPointer(std::size_t Size) {
  std::uintptr_t Current = 0;
  systemCall(SYS_arch_prctl, ARCH_GET_FS, &Current);
  if (Current)
    return;
  // The data lies below the pointer, and the thread's control block above.
  Size = (Size / PageSize + 1) * PageSize;
  if (char *Memory = mapPrivate(Size + PageSize)) {
    char *Block = Memory + Size;
    *reinterpret_cast<char **>(Block) = Block;
    systemCall(SYS_arch_prctl, ARCH_SET_FS, Block);
  }
}

} // namespace profcc::runtime
