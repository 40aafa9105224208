#include "instrument/analysis/FunctionSet.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace profcc {

void removeThoseWith(function_ref<bool(const Instruction &)> Test,
                     FunctionSet &Functions, const Module &M) {
  SmallVector<const Function *> Removed;
  auto Remove = [&](const Function *F) {
    if (Functions.erase(F))
      Removed.push_back(F);
  };
  for (const Function &F : M)
    if (Functions.contains(&F) && any_of(instructions(F), Test))
      Remove(&F);
  while (!Removed.empty())
    for (const User *Use : Removed.pop_back_val()->users())
      if (auto *Call = dyn_cast<CallBase>(Use); Call && Test(*Call))
        Remove(Call->getFunction());
}

bool hasTrustedBody(const Function &F) {
  return !F.isDeclarationForLinker() && !F.isInterposable() &&
         !F.isPresplitCoroutine() && !F.hasFnAttribute(Attribute::Naked);
}

bool hasFinalBody(const Function &F) {
  return hasTrustedBody(F) &&
         (F.isDSOLocal() || F.hasLinkOnceODRLinkage() || F.hasWeakODRLinkage());
}

} // namespace profcc
