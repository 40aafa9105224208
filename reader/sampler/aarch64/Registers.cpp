#include "reader/sampler/Registers.h"

#include <algorithm>

namespace profcc::processor {

const unsigned StackPointerNumber = 31;
// x0 to x30, sp and pc.
const std::uint64_t PerfRegisters = (std::uint64_t{1} << 33) - 1;
const bool LosesFirstArgument = true;

Registers registersOfPerf(llvm::ArrayRef<std::uint64_t> Words) {
  Registers Result{Words[32], Words[31], {Words.begin(), Words.begin() + 32}};
  Result.General[30] = plainAddress(Result.General[30]);
  return Result;
}

Registers registersOf(const user_regs_struct &R) {
  llvm::SmallVector<std::uint64_t, 33> Words(R.regs, R.regs + 31);
  Words.append({R.sp, R.pc});
  return registersOfPerf(Words);
}

/// Pointer authentication signs a return address in its top bits.
std::uint64_t plainAddress(std::uint64_t Word) {
  return Word & ((std::uint64_t{1} << 48) - 1);
}

/// The kernel has stepped back to the `svc` of a call that it will restart.
std::optional<SystemCall> callOf(const user_regs_struct &R,
                                 std::uint64_t Code) {
  constexpr std::uint32_t Svc = 0xd4000001;
  if (static_cast<std::uint32_t>(Code) != Svc && Code >> 32 != Svc)
    return std::nullopt;
  SystemCall Call{static_cast<std::int64_t>(R.regs[8])};
  std::copy_n(R.regs, Call.Arguments.size(), Call.Arguments.begin());
  return Call;
}

std::int64_t resultOf(const user_regs_struct &R) { return R.regs[0]; }
void setResult(user_regs_struct &R, std::int64_t Result) { R.regs[0] = Result; }

void makeCall(user_regs_struct &R, const SystemCall &Call) {
  R.pc -= 4;
  R.regs[8] = Call.Number;
  std::ranges::copy(Call.Arguments, R.regs);
}

void restartCall(user_regs_struct &R, const SystemCall &Call) {
  makeCall(R, Call);
}

} // namespace profcc::processor
