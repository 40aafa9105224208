// runtime/interface/aarch64/Sequences.h says why handlers need the runtime.

#include "instrument/target/aarch64/Machine.h"

#include "runtime/interface/aarch64/Sequences.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace profcc::aarch64 {
namespace {

/// Turns each `Name(Arguments)` into `StandIn(Arguments, Name)`. A call of
/// another type is to a function of the program's that only shares the name.
void redirect(Module &M, StringRef Name, FunctionType *Usual,
              StringRef StandIn) {
  Function *Real = M.getFunction(Name);
  if (!Real || !Real->isDeclaration())
    return;
  SmallVector<Type *, 4> Parameters(Usual->params());
  Parameters.push_back(Real->getType());
  for (User *Each : SmallVector<User *>(Real->users())) {
    auto *Call = dyn_cast<CallInst>(Each);
    if (!Call || Call->getCalledOperand() != Real ||
        Call->getFunctionType() != Usual || Call->isMustTailCall())
      continue;
    FunctionCallee Ours = M.getOrInsertFunction(
        StandIn, FunctionType::get(Usual->getReturnType(), Parameters, false));
    cast<Function>(Ours.getCallee())
        ->setVisibility(GlobalValue::HiddenVisibility);
    SmallVector<Value *, 4> Arguments(Call->args());
    Arguments.push_back(Real);
    Call->replaceAllUsesWith(IRBuilder<>(Call).CreateCall(Ours, Arguments));
    Call->eraseFromParent();
  }
}

} // namespace

void redirectSignalCalls(Module &M) {
  Type *Int = Type::getInt32Ty(M.getContext());
  Type *Pointer = PointerType::getUnqual(M.getContext());
  for (StringRef Name :
       {"signal", "__sysv_signal", "sysv_signal", "bsd_signal"})
    redirect(M, Name, FunctionType::get(Pointer, {Int, Pointer}, false),
             PROFCC_ARM_SIGNAL);
  redirect(M, "sigaction",
           FunctionType::get(Int, {Int, Pointer, Pointer}, false),
           PROFCC_ARM_SIGACTION);
}

} // namespace profcc::aarch64
