// The part of a description that says what the optimised code costs.
//
// Its unit is the *stretch*: machine instructions that all run equally often.
// How often is a weighted sum of the module's values. The body of a loop that
// was unrolled four times, say, runs a quarter as often as the source's body.

#ifndef PROFCC_FORMAT_DESCRIPTION_COSTS_H
#define PROFCC_FORMAT_DESCRIPTION_COSTS_H

#include "format/description/Description.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace profcc {

/// A line of a function.
struct CodeLocation {
  /// In a description, the function's position there. In the reader's model, an
  /// index into Model::Functions.
  std::uint32_t Function = 0;
  SourceLine Where;
  auto operator<=>(const CodeLocation &) const = default;
};

/// Where some machine code comes from.
struct Origin {
  CodeLocation Written; ///< Where the code stands in the source.
  /// The function that holds the machine code, and the line of its call that
  /// was inlined. Equal to Written for code that was not inlined.
  CodeLocation Holder;
  auto operator<=>(const Origin &) const = default;
};

struct WeightedValue {
  static constexpr std::int64_t One = 4096;

  ValueId Value = ZeroValue;
  std::int64_t Weight = One;
  auto operator<=>(const WeightedValue &) const = default;
};

/// The instructions that one line has in a stretch.
struct InstructionShare {
  /// An estimate may give a line part of an instruction.
  static constexpr std::uint32_t One = 4;

  Origin From;
  std::uint32_t Quarters = 0;
};

struct Stretch {
  std::vector<WeightedValue> Executions;
  std::vector<InstructionShare> Shares;
};

enum class SizeKind : std::uint8_t {
  Unknown,  ///< Or the callee takes no size.
  Constant, ///< Size is the number of bytes in each call.
  Summed,   ///< Size is the value that adds up the bytes of all calls.
  Last = Summed
};

/// A call to a function that the module does not count. Whether another module
/// does is for the reader to find out.
struct OutgoingCall {
  Origin From;
  llvm::StringRef Callee; ///< A linkage name.
  ValueId Count = ZeroValue;
  SizeKind Kind = SizeKind::Unknown;
  std::uint64_t Size = 0;
};

struct CostDescription {
  /// The instructions were guessed from the IR, not counted in machine code.
  bool IsEstimate = true;
  std::vector<Stretch> Stretches;
  std::vector<OutgoingCall> Calls;
};

std::vector<std::uint8_t> encodeCosts(const CostDescription &Costs);

/// Checks every index against Module, which has FunctionCount functions. The
/// result's strings point into Part. If there is a Visit, it is given each
/// stretch instead of the result, which saves allocating them.
llvm::Expected<CostDescription>
decodeCosts(llvm::ArrayRef<std::uint8_t> Part, const ModuleDescription &Module,
            std::size_t FunctionCount,
            llvm::function_ref<void(const Stretch &)> Visit = nullptr);

} // namespace profcc

#endif
