// Tells LLVM's optimiser which values an operand had in an earlier run.

#ifndef PROFCC_INSTRUMENT_VALUES_VALUEPROFILE_H
#define PROFCC_INSTRUMENT_VALUES_VALUEPROFILE_H

#include "llvm/IR/Instruction.h"
#include "llvm/ProfileData/InstrProf.h"

#include <map>

namespace profcc {

/// The targets of one indirect call, or the sizes given to one memcpy.
class ValueProfile {
public:
  void add(std::uint64_t Value, std::uint64_t Count) {
    if (Count != 0)
      Counts[Value] = llvm::SaturatingAdd(Counts[Value], Count);
    addOthers(Count);
  }
  /// For the executions whose value is not known.
  void addOthers(std::uint64_t Count) {
    Total = llvm::SaturatingAdd(Total, Count);
  }

  void attachTo(llvm::Instruction &Call, llvm::InstrProfValueKind Kind) const {
    // LLVM makes a special case of no more values than this.
    constexpr std::uint32_t MostValues = 3;
    std::vector<InstrProfValueData> Values;
    for (auto [Value, Count] : Counts)
      Values.push_back({Value, Count});
    std::ranges::sort(Values, std::greater(), [](InstrProfValueData Each) {
      return std::pair(Each.Count, Each.Value);
    });
    if (!Values.empty())
      annotateValueSite(*Call.getModule(), Call, Values, Total, Kind,
                        MostValues);
  }

private:
  std::map<std::uint64_t, std::uint64_t> Counts;
  std::uint64_t Total = 0;
};

} // namespace profcc

#endif
