// Collects what a module's code costs, and turns it into a part of the
// description.

#ifndef PROFCC_INSTRUMENT_COST_COSTRECORD_H
#define PROFCC_INSTRUMENT_COST_COSTRECORD_H

#include "format/description/Costs.h"
#include "instrument/cost/WeightedSum.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/StringSaver.h"

namespace llvm {
class DILocation;
class DISubprogram;
class Function;
} // namespace llvm

namespace profcc {

struct Instrumentation;

/// Functions may be renamed, cloned or deleted before the description is
/// written, but debug locations stay. So those are what is kept until then.
class CostRecord {
public:
  /// Says that F, not yet optimised, is described under its present name.
  void addSourceFunction(const llvm::Function &F);

  /// What follows is part of F.
  void beginFunction(const llvm::Function &F);
  /// The instructions that follow run this often.
  void beginStretch(WeightedSum Executions);
  /// Where is null for code that belongs to no line.
  void addInstructions(const llvm::DILocation *Where, unsigned Quarters);
  /// Its Count, and a Size that is summed, are expressions and not yet values.
  void addCall(const llvm::DILocation *Where, OutgoingCall Call);

  /// Settles the expressions, and adds the part to Module.
  void describe(Instrumentation &Work, ModuleDescription &Module) const;

private:
  class Origins;

  struct Holder {
    llvm::StringRef Name;
    const llvm::DISubprogram *Source = nullptr;
  };
  struct Share {
    const llvm::DILocation *Where = nullptr;
    unsigned Quarters = 0;
  };
  struct PendingStretch {
    unsigned Holder = 0;
    WeightedSum Executions;
    llvm::SmallVector<Share, 2> Shares;
  };
  struct PendingCall {
    unsigned Holder = 0;
    const llvm::DILocation *Where = nullptr;
    OutgoingCall Call;
  };

  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Strings{Memory};
  llvm::DenseMap<const llvm::DISubprogram *, llvm::StringRef> SourceNames;
  std::vector<Holder> Holders;
  std::vector<PendingStretch> Stretches;
  std::vector<PendingCall> Calls;
};

} // namespace profcc

#endif
