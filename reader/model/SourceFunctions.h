// The functions of the source, each of which may be several in the program: the
// instances of a template, or the forms of a constructor.

#ifndef PROFCC_READER_MODEL_SOURCEFUNCTIONS_H
#define PROFCC_READER_MODEL_SOURCEFUNCTIONS_H

#include "reader/model/Model.h"

namespace profcc {

struct SourceFunction {
  /// Those that hold its body, in the model's order. Never empty.
  llvm::SmallVector<const Function *, 1> Instances;

  const Function &first() const { return *Instances.front(); }
  /// Whether any of its code ran, in any instance.
  bool ran() const;
  /// The sum over its instances; 0 or 1 if any of them is RanOnly.
  std::uint64_t entries() const;
  /// The branches that findGraphBranches finds in its instances, each once and
  /// summed as entries are.
  std::vector<Branch> graphBranches() const;
};

/// Whether F's body is written in the source. Thunks, the destructor for
/// `delete` and whatever else the compiler generates are not, and so neither
/// count in coverage nor are listed as never run.
bool isWritten(const Function &F);

/// Groups the written functions, in the order of their first instances.
std::vector<SourceFunction> groupBySource(FunctionList Functions);

} // namespace profcc

#endif
