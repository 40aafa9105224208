// Reads the costs of each module, and gives the model its charges.

#ifndef PROFCC_READER_LOAD_CHARGECOLLECTOR_H
#define PROFCC_READER_LOAD_CHARGECOLLECTOR_H

#include "reader/load/FunctionSum.h"

#include "llvm/ADT/DenseSet.h"

namespace profcc {

class ChargeCollector {
public:
  /// Notes the module's next function, a copy of the one numbered Id.
  void add(FunctionId Id, const FunctionDescription &Copy,
           const ModuleContext &Module);
  /// Every function of the module must have been added.
  llvm::Error endModule(const ModuleDescription &Described,
                        const ModuleContext &Module);

  /// Gives the model its costs, once its calls have their targets. The function
  /// that was numbered Id is by now M.Functions[NewIds[Id]], and so for files.
  void finish(Model &M, llvm::ArrayRef<FunctionId> NewIds,
              llvm::ArrayRef<std::uint32_t> NewFiles);

private:
  void addCharges(const CostDescription &Costs, const ModuleContext &Module);
  void dropCountedCalls(const Model &M);

  std::vector<FunctionId> InModule;
  /// The functions that other modules can call and that count when they do.
  llvm::DenseSet<llvm::StringRef> Counted;
  std::vector<Charge> Charges;
  std::vector<CallCharge> CallCharges;
  bool SomeHaveCosts = false, SomeLackCosts = false, SomeAreEstimated = false;
};

} // namespace profcc

#endif
