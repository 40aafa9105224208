#include "instrument/ir/RuntimeCalls.h"

#include "runtime/interface/Contract.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace profcc {
namespace {

BasicBlock::iterator startOf(Function &F) {
  return F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
}

} // namespace

Function *declareInRuntime(Module &M, StringRef Name, Type *Result,
                           ArrayRef<Type *> Parameters) {
  auto *F = cast<Function>(
      M.getOrInsertFunction(Name, FunctionType::get(Result, Parameters, false))
          .getCallee());
  F->setVisibility(GlobalValue::HiddenVisibility);
  F->setDoesNotThrow();
  F->setWillReturn();
  return F;
}

void addByCall(Value *Static, Value *Amount, Instruction *Before) {
  IRBuilder<> Builder(Before);
  Builder.CreateCall(declareInRuntime(*Before->getModule(), PROFCC_ADD,
                                      Builder.getVoidTy(),
                                      {Static->getType(), Amount->getType()}),
                     {Static, Amount});
}

void hideRuntimeArguments(Function &Main) {
  if (Main.arg_size() < 2 || Main.hasFnAttribute(Attribute::Naked))
    return;
  Argument *Count = Main.getArg(0), *Arguments = Main.getArg(1);
  if (!Count->getType()->isIntegerTy(32) ||
      !Arguments->getType()->isPointerTy())
    return;

  IRBuilder<> Builder(&Main.getEntryBlock(), startOf(Main));
  Value *Hidden = Builder.CreateCall(
      declareInRuntime(*Main.getParent(), PROFCC_HIDE_ARGUMENTS,
                       Count->getType(),
                       {Count->getType(), Arguments->getType()}),
      {Count, Arguments});
  auto Replace = [&](Argument *Old, Value *New) {
    Old->replaceUsesWithIf(New, [&](Use &U) {
      return U.getUser() != Hidden && U.getUser() != New;
    });
  };
  Replace(Count, Builder.CreateSub(Count, Hidden));
  Replace(Arguments, Builder.CreateGEP(Builder.getPtrTy(), Arguments, Hidden));
}

void announceResolvers(Module &M) {
  SmallPtrSet<Function *, 4> Done;
  for (GlobalIFunc &Indirect : M.ifuncs()) {
    Function *Resolver = Indirect.getResolverFunction();
    if (!Resolver || Resolver->hasFnAttribute(Attribute::Naked) ||
        !Done.insert(Resolver).second)
      continue;
    IRBuilder<> Builder(&Resolver->getEntryBlock(), startOf(*Resolver));
    Builder.CreateCall(
        declareInRuntime(M, PROFCC_ENTER_RESOLVER, Builder.getVoidTy()));
  }
}

void requireSymbol(Module &M, const char *Name) {
  appendToCompilerUsed(
      M, declareInRuntime(M, Name, Type::getVoidTy(M.getContext())));
}

} // namespace profcc
