// Finds the functions that each call reaches.
//
// For a direct call, a description has only the callee's name, so this retraces
// what the linkers did: it looks in the caller's module, then in its image,
// then in the whole profile. Where several functions have the name, the counts
// show which of them was chosen.
//
// For an indirect call, --prof-detail counts each target under a hash. A site
// gets one Call for each target, and one without a callee for what is left.

#ifndef PROFCC_READER_LOAD_CALLRESOLVER_H
#define PROFCC_READER_LOAD_CALLRESOLVER_H

#include "reader/load/CountedTargets.h"
#include "reader/load/FunctionSum.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace profcc {

class CallResolver {
public:
  /// Described must live until endModule.
  llvm::Error beginModule(const ModuleDescription &Described,
                          const ModuleCounts &Counts,
                          const ModuleContext &Module);
  /// Notes the calls of one copy of the function numbered Id.
  void add(FunctionId Id, const FunctionDescription &Copy,
           const ModuleContext &Module);
  void endModule();
  void endImage();

  /// Gives the calls their targets and counts. The function that was numbered
  /// Id is by now M.Functions[NewIds[Id]].
  void finish(Model &M, llvm::ArrayRef<FunctionId> NewIds);

private:
  struct Definition {
    FunctionId Id = NoFunction;
    bool IsLocal = false;
    std::uint64_t Entries = 0;
  };
  /// The calls that one copy made at one site.
  struct Made {
    FunctionId Caller = NoFunction;
    std::uint32_t Site = 0;
    const char *Callee = nullptr;
    std::uint64_t Count = 0;
    FunctionId Target = NoFunction;
    bool Indirect = false;
  };
  /// Indirect calls whose target the optimiser found.
  struct MadeToKnown {
    IndirectSite Site;
    const char *Callee = nullptr;
    std::uint64_t Count = 0;
  };
  /// By name. The model keeps one copy of a string, so its address will do.
  using Scope = llvm::DenseMap<const char *, Definition>;

  FunctionId withHash(std::uint64_t Hash) const {
    return ByHash.contains(Hash) ? ByHash.at(Hash) : NoFunction;
  }

  Scope InModule, InImage;
  std::vector<Made> ModuleCalls, ImageCalls, AllCalls;

  /// The current module, if it was built with --prof-detail.
  const ModuleDescription *Detailed = nullptr;
  std::vector<MadeToKnown> KnownTargets; ///< Of the current module.
  /// NoFunction where two functions have one hash.
  llvm::DenseMap<std::uint64_t, FunctionId> ByHash;
  /// The functions of which a copy ran that was built without --prof-detail.
  llvm::DenseSet<FunctionId> WithoutDetail;
  CountedTargets Counted;
  std::vector<RecordedSizes> Sizes;
};

} // namespace profcc

#endif
