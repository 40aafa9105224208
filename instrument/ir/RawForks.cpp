#include "instrument/ir/RawForks.h"

#include "instrument/ir/RuntimeCalls.h"
#include "runtime/interface/RawForkCalls.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace profcc {
namespace {

/// False only for a constant that is none of fork, clone and clone3 on any
/// processor. The runtime looks more closely.
bool mayFork(const Value *Number) {
  const auto *Known = dyn_cast<ConstantInt>(Number);
  return !Known || is_contained({56U, 57U, 220U, 435U}, Known->getZExtValue());
}

/// Programs have functions of their own that are called clone, too.
bool hasTypeOfClone(const FunctionType &Type) {
  return Type.isVarArg() && Type.getNumParams() == 4 &&
         Type.getReturnType()->isIntegerTy(32) &&
         Type.getParamType(0)->isPointerTy() &&
         Type.getParamType(1)->isPointerTy() &&
         Type.getParamType(2)->isIntegerTy(32);
}

/// An argument of a variadic call as a machine word, or 0 if it was left out.
Value *wordOf(IRBuilder<> &Builder, const CallInst &Call, unsigned Index) {
  Value *Given = Index < Call.arg_size() ? Call.getArgOperand(Index) : nullptr;
  if (!Given || !Given->getType()->isIntOrPtrTy())
    return Builder.getInt64(0);
  return Given->getType()->isPointerTy()
             ? Builder.CreatePtrToInt(Given, Builder.getInt64Ty())
             : Builder.CreateSExtOrTrunc(Given, Builder.getInt64Ty());
}

Value *callRuntime(IRBuilder<> &Builder, StringRef Name, Type *Result,
                   ArrayRef<Value *> Words) {
  SmallVector<Type *> Types(Words.size(), Builder.getInt64Ty());
  return Builder.CreateCall(
      declareInRuntime(*Builder.GetInsertBlock()->getModule(), Name, Result,
                       Types),
      Words);
}

void follow(CallInst &Call, Function &Callee) {
  IRBuilder<> Builder(Call.getNextNode());
  Builder.SetCurrentDebugLocation(Call.getDebugLoc());
  auto Result = [&] { return Builder.CreateSExt(&Call, Builder.getInt64Ty()); };
  StringRef Name = Callee.getName();
  if (Name == "_Fork") {
    callRuntime(Builder, PROFCC_AFTER_FORK, Builder.getVoidTy(), {Result()});
  } else if (Name == "syscall" && Callee.isVarArg() && Call.arg_size() &&
             mayFork(Call.getArgOperand(0))) {
    callRuntime(Builder, PROFCC_AFTER_SYSTEM_CALL, Builder.getVoidTy(),
                {Result(), wordOf(Builder, Call, 0), wordOf(Builder, Call, 1)});
  } else if (Name == "clone" && hasTypeOfClone(*Call.getFunctionType())) {
    constexpr unsigned MostArguments = 7;
    SmallVector<Value *> Words{
        Builder.CreatePtrToInt(&Callee, Builder.getInt64Ty())};
    for (unsigned Index = 0; Index < MostArguments; ++Index)
      Words.push_back(wordOf(Builder, Call, Index));
    Call.replaceAllUsesWith(
        callRuntime(Builder, PROFCC_CLONE, Call.getType(), Words));
    Call.eraseFromParent();
  }
}

} // namespace

void followRawForks(Function &F) {
  const Module &M = *F.getParent();
  if (!M.getFunction("_Fork") && !M.getFunction("syscall") &&
      !M.getFunction("clone"))
    return;
  for (Instruction &Each : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<CallInst>(&Each);
    Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (Callee && Callee->isDeclaration() && !Call->isMustTailCall() &&
        Call->getType()->isIntegerTy())
      follow(*Call, *Callee);
  }
}

} // namespace profcc
