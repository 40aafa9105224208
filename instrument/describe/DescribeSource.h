// Describes a function's statements, branches and loops from the outline.

#ifndef PROFCC_INSTRUMENT_DESCRIBE_DESCRIBESOURCE_H
#define PROFCC_INSTRUMENT_DESCRIBE_DESCRIBESOURCE_H

#include "instrument/describe/Describe.h"
#include "instrument/describe/Outline.h"

#include <map>

namespace profcc {

/// What is known of a probe in one function.
struct ProbeCount {
  std::uint32_t Block = NoBlock;
  std::uint32_t Piece = 0;
  ValueId Count = ZeroValue;          ///< Unless it is a branch's.
  llvm::SmallVector<ValueId, 2> Arms; ///< If it is. Empty stands for zeros.
};

using ProbeCounts = std::map<ProbeId, ProbeCount>;

/// The listed branches among these probes, in the order of the source.
std::vector<ProbeId> listedBranches(const Outline &Syntax,
                                    llvm::ArrayRef<ProbeId> Probes);

/// Fills in Out.Source, and Out.Where if the function is a written one. The
/// description refers to the outline's strings.
void describeSource(const Outline &Syntax, const ProbeCounts &Counts,
                    Describer &Files, FunctionDescription &Out);

} // namespace profcc

#endif
