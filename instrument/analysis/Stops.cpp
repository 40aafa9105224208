#include "instrument/analysis/Stops.h"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BuildLibCalls.h"

using namespace llvm;

namespace profcc {
namespace {

/// A value that is hidden from the optimiser, or plainly null.
bool isSuspect(const Value *Operand) {
  if (auto *Cast = dyn_cast<CastInst>(Operand))
    Operand = Cast->getOperand(0);
  auto *Load = dyn_cast<LoadInst>(Operand);
  return Load ? !Load->isSimple() : isa<ConstantPointerNull>(Operand);
}

bool invitesFault(const Instruction &I) {
  auto IsSuspectAddress = [](const Value *Address) {
    return Address && isSuspect(getUnderlyingObject(Address));
  };
  if (auto *Bulk = dyn_cast<MemIntrinsic>(&I)) {
    auto *Copy = dyn_cast<MemTransferInst>(Bulk);
    return IsSuspectAddress(Bulk->getRawDest()) ||
           (Copy && IsSuspectAddress(Copy->getRawSource()));
  }
  return I.isIntDivRem() ? isSuspect(I.getOperand(1))
                         : IsSuspectAddress(getLoadStorePointerOperand(&I));
}

bool intrinsicMayStop(const CallBase &Call) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::coro_resume:
  case Intrinsic::coro_destroy:
  case Intrinsic::coro_end:
  case Intrinsic::coro_await_suspend_void:
  case Intrinsic::coro_await_suspend_bool:
    return true;
  default:
    // Suspension itself is drawn as edges of the flow graph.
    return !Call.getCalledFunction()->getName().starts_with("llvm.coro.") &&
           (!Call.willReturn() || !Call.doesNotThrow());
  }
}

/// Whether the body that we see is the one that will run, or one that the
/// one-definition rule makes equivalent.
bool hasFinalBody(const Function &F) {
  return !F.isDeclarationForLinker() && !F.isInterposable() &&
         !F.isPresplitCoroutine() && !F.hasFnAttribute(Attribute::Naked) &&
         (F.isDSOLocal() || F.hasLinkOnceODRLinkage() || F.hasWeakODRLinkage());
}

bool libraryFunctionReturns(Function &F, const TargetLibraryInfo &Library) {
  LibFunc Known;
  if (Library.getLibFunc(F, Known) && Library.has(Known)) {
    if (F.getName().starts_with("_Zd")) // operator delete
      return true;
    inferNonMandatoryLibFuncAttrs(F, Library);
  }
  return F.willReturn() && F.doesNotThrow();
}

bool mayReturnOnce(Function &F, LibraryInfoGetter LibraryFor) {
  if (F.isIntrinsic() || F.doesNotReturn() ||
      F.hasFnAttribute(Attribute::ReturnsTwice))
    return false;
  if (!F.isDeclaration())
    return hasFinalBody(F) && endlessLoops(F).empty();
  // Whether a name means the library's function is up to the caller's flags.
  auto *Use = F.use_empty() ? nullptr : dyn_cast<Instruction>(F.user_back());
  if (!Use)
    return false;
  const TargetLibraryInfo &Library = LibraryFor(*Use->getFunction());
  return isLibraryFunction(F, Library) && libraryFunctionReturns(F, Library);
}

/// A program's own allocator may exit when it runs out, but is taken to stay on
/// its thread. The library's attributes must have been inferred.
bool isAllocator(const Function &F) {
  return F.isDeclaration() &&
         (F.getName().starts_with("_Znw") || F.getName().starts_with("_Zna") ||
          (F.returnDoesNotAlias() && F.hasFnAttribute("alloc-family")));
}

} // namespace

bool mayBeStop(const Instruction &I) {
  if (I.isVolatile() || (I.isAtomic() && !isa<FenceInst>(I)))
    return true;
  auto *Call = dyn_cast<CallBase>(&I);
  if (!Call || isa<MemIntrinsic>(Call))
    return invitesFault(I);
  if (auto *Asm = dyn_cast<InlineAsm>(Call->getCalledOperand()))
    return Asm->hasSideEffects() && !Asm->getAsmString().empty();
  return Call->getIntrinsicID() == Intrinsic::not_intrinsic ||
         intrinsicMayStop(*Call);
}

bool isLibraryFunction(const Function &F, const TargetLibraryInfo &Library) {
  if (!F.isDeclaration())
    return false;
  for (StringRef Reserved : {"llvm.", "__", "_ZSt", "_ZNSt", "_ZNKSt"})
    if (F.getName().starts_with(Reserved))
      return true;
  LibFunc Known;
  return Library.getLibFunc(F, Known) && Library.has(Known);
}

std::vector<const BasicBlock *> endlessLoops(const Function &F) {
  std::vector<const BasicBlock *> Found;
  if (F.size() == 1)
    return Found;
  for (auto Cycle = scc_begin(&F); !Cycle.isAtEnd(); ++Cycle) {
    if (!Cycle.hasCycle())
      continue;
    DenseSet<const BasicBlock *> Inside(Cycle->begin(), Cycle->end());
    auto StaysInside = [&](const BasicBlock *Block) {
      return all_of(successors(Block), [&](const BasicBlock *Next) {
        return Inside.contains(Next);
      });
    };
    if (all_of(*Cycle, StaysInside))
      Found.push_back(Cycle->back());
  }
  return Found;
}

Stops::Stops(Module &M, LibraryInfoGetter LibraryFor) {
  // Assume the best of every body, so that recursion alone changes nothing.
  for (Function &F : M) {
    if (mayReturnOnce(F, LibraryFor) && !isAllocator(F))
      Returning.insert(&F);
    if (Returning.contains(&F) || hasFinalBody(F) || isAllocator(F))
      Staying.insert(&F);
  }
  dropThoseThat(&Stops::isStop, Returning, M);
  dropThoseThat(&Stops::mayChangeThread, Staying, M);
}

void Stops::dropThoseThat(Test Fails, FunctionSet &Functions, Module &M) const {
  std::vector<const Function *> Dropped;
  auto Check = [&](const Instruction &I) {
    if ((this->*Fails)(I) && Functions.erase(I.getFunction()))
      Dropped.push_back(I.getFunction());
  };
  for (Function &F : M)
    if (Functions.contains(&F))
      for_each(instructions(F), Check);
  while (!Dropped.empty()) {
    const Function *Callee = Dropped.back();
    Dropped.pop_back();
    for (const User *Use : Callee->users())
      if (auto *Call = dyn_cast<CallBase>(Use))
        Check(*Call);
  }
}

bool Stops::mayChangeThread(const Instruction &I) const {
  auto *Call = dyn_cast<CallBase>(&I);
  if (!Call || (Call->doesNotReturn() && isa<CallInst>(Call)))
    return false;
  return Call->getIntrinsicID() == Intrinsic::coro_suspend ||
         (mayBeStop(I) && !Staying.contains(Call->getCalledFunction()));
}

bool Stops::isStop(const Instruction &I) const {
  auto *Call = dyn_cast<CallBase>(&I);
  return mayBeStop(I) &&
         !(Call && Returning.contains(Call->getCalledFunction()));
}

} // namespace profcc
