// Stops a program that counts through %gs before other code can move it, after
// which every count would go astray in the program's memory. The driver has
// searched what it linked, so this is for what it could not see.
//
// Code with segment addressing names PROFCC_INTERCEPTORS, which brings in this
// file and, through it, the other interceptors.

#include "runtime/interface/Contract.h"
#include "runtime/interface/x86_64/SegmentWrites.h"
#include "runtime/program/Interceptors.h"

#include <asm/prctl.h>
#include <cstdint>
#include <link.h>
#include <sys/syscall.h>
#include <unistd.h>

extern "C" void requireInterceptors() asm(PROFCC_INTERCEPTORS);
extern "C" void requireInterceptors() { __profcc_thread_interceptors(); }

namespace {

void say(const char *Text) {
  std::size_t Size = 0;
  while (Text[Size])
    ++Size;
  syscall(SYS_write, STDERR_FILENO, Text, Size);
}

[[noreturn]] void refuse(const char *Culprit) {
  say("profcc: error: ");
  say(Culprit);
  say(PROFCC_SEGMENT_CONFLICT "\n");
  _exit(1);
}

/// The libraries that the program needs are initialised before it is.
bool HasProgramStarted;
[[gnu::used, gnu::section(".init_array.00000")]] auto *NoteStart =
    +[] { HasProgramStarted = true; };

/// Searches the segment that Address lies in, if this image has it.
int searchSegment(dl_phdr_info *Image, std::size_t, void *Address) {
  for (int I = 0; I < Image->dlpi_phnum; ++I) {
    const Elf64_Phdr &Segment = Image->dlpi_phdr[I];
    auto *Start = reinterpret_cast<char *>(Image->dlpi_addr + Segment.p_vaddr);
    if (Segment.p_type != PT_LOAD || Address < Start ||
        Address >= Start + Segment.p_filesz)
      continue;
    if (Segment.p_flags & PF_R &&
        profcc::x86_64::SegmentWrites(Start, Segment.p_filesz).ByOthers)
      refuse(Image->dlpi_name);
    return 1;
  }
  return 0;
}

} // namespace

extern "C" [[gnu::weak, gnu::visibility("default")]] void
onLibraryLoad() asm(PROFCC_LIBRARY_HOOK);
extern "C" void onLibraryLoad() {
  if (HasProgramStarted && __profcc_counts_with_segment())
    dl_iterate_phdr(searchSegment, __builtin_return_address(0));
}

extern "C" [[gnu::weak, gnu::visibility("default")]] int
arch_prctl(int Request, std::uintptr_t Argument) {
  if (Request == ARCH_SET_GS && __profcc_counts_with_segment())
    refuse("a call of arch_prctl");
  return static_cast<int>(syscall(SYS_arch_prctl, Request, Argument));
}
