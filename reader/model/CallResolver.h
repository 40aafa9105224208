// Finds the function that each direct call reaches. A description has only the
// callee's name, so this retraces what the linkers did: it looks in the
// caller's module, then in its image, then in the whole profile. Where several
// functions have the name, the counts show which of them was chosen.

#ifndef PROFCC_READER_MODEL_CALLRESOLVER_H
#define PROFCC_READER_MODEL_CALLRESOLVER_H

#include "reader/model/FunctionSum.h"

#include "llvm/ADT/DenseMap.h"

namespace profcc {

class CallResolver {
public:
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
  };
  /// By name. The model keeps one copy of a string, so its address will do.
  using Scope = llvm::DenseMap<const char *, Definition>;

  Scope InModule, InImage;
  std::vector<Made> ModuleCalls, ImageCalls, AllCalls;
};

} // namespace profcc

#endif
