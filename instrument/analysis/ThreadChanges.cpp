#include "instrument/analysis/ThreadChanges.h"

#include "instrument/analysis/Library.h"
#include "instrument/analysis/Stops.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace profcc {

ThreadChanges::ThreadChanges(const Module &M, const Stops &Stopping) {
  // Even a program's own allocator is taken to stay on its thread.
  for (const Function &F : M)
    if (Stopping.returnsOnce(F) || hasFinalBody(F) || isAllocator(F))
      Staying.insert(&F);
  removeThoseWith([&](const Instruction &I) { return mayChangeThread(I); },
                  Staying, M);
}

bool ThreadChanges::mayChangeThread(const Instruction &I) const {
  auto *Call = dyn_cast<CallBase>(&I);
  if (!Call || (Call->doesNotReturn() && isa<CallInst>(Call)))
    return false;
  return Call->getIntrinsicID() == Intrinsic::coro_suspend ||
         (mayBeStop(I) && !Staying.contains(Call->getCalledFunction()));
}

} // namespace profcc
