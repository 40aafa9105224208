#include "instrument/analysis/ThreadChanges.h"

#include "instrument/analysis/Library.h"
#include "instrument/analysis/Stops.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace profcc {

/// Whether F is the library's, and waits for nothing and calls none of the
/// program's code but its allocator.
static bool onlyAllocates(const Function &F) {
  static constexpr StringLiteral Starts[] = {
      "_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE",
      "_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE",
      "_ZNKSt8__detail20_Prime_rehash_policy", "__cxa_allocate_exception",
      "__cxa_free_exception"};
  return F.isDeclaration() && any_of(Starts, [&](StringRef Start) {
           return F.getName().starts_with(Start);
         });
}

ThreadChanges::ThreadChanges(const Module &M, const Stops &Stopping) {
  // Even a program's own allocator is taken to stay on its thread.
  for (const Function &F : M)
    if (Stopping.returnsOnce(F) || hasTrustedBody(F) || isAllocator(F) ||
        onlyAllocates(F))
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
