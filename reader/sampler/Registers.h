// What the sampler knows of a processor. x86_64/Registers.cpp and
// aarch64/Registers.cpp define it, and the build takes that of its own machine.

#ifndef PROFCC_READER_SAMPLER_REGISTERS_H
#define PROFCC_READER_SAMPLER_REGISTERS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

#include <array>
#include <cstdint>
#include <optional>
#include <sys/user.h>

namespace profcc {

/// What an unwinder starts from.
struct Registers {
  std::uint64_t Pc = 0;
  std::uint64_t StackPointer = 0;
  /// By their numbers in DWARF. Empty if only the two above are known.
  llvm::SmallVector<std::uint64_t, 32> General;
};

struct SystemCall {
  std::int64_t Number = 0;
  std::array<std::uint64_t, 6> Arguments{};
};

namespace processor {

/// The stack pointer's number in DWARF.
extern const unsigned StackPointerNumber;
/// The registers to ask perf_event_open for, as its sample_regs_user.
extern const std::uint64_t PerfRegisters;
/// A system call leaves its result where its first argument was.
extern const bool LosesFirstArgument;

/// From one word for each bit of PerfRegisters.
Registers registersOfPerf(llvm::ArrayRef<std::uint64_t> Words);
Registers registersOf(const user_regs_struct &State);
/// An address from a stack, without the bits that only protect it.
std::uint64_t plainAddress(std::uint64_t Word);

/// The system call that a stopped thread is leaving, or is about to restart.
/// Code is the four bytes before its program counter and the four from there.
std::optional<SystemCall> callOf(const user_regs_struct &State,
                                 std::uint64_t Code);
std::int64_t resultOf(const user_regs_struct &State);
void setResult(user_regs_struct &State, std::int64_t Result);
/// Makes a thread that is leaving one system call go back and make Call.
void makeCall(user_regs_struct &State, const SystemCall &Call);
/// Makes it repeat the Call that failed with EINTR.
void restartCall(user_regs_struct &State, const SystemCall &Call);

} // namespace processor
} // namespace profcc

#endif
