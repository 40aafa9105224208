#include "instrument/Machine.h"

#include "runtime/x86_64/Interface.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace profcc {
namespace {

// A slow path goes to a subsection, behind all the code of its section. It
// steps over the red zone and saves what it uses, so a leaf function needs no
// frame. Labels are unique by ${:uid}; a number could capture a jump in the
// user's own assembly.
#define LABEL(Name) ".Lprofcc_" #Name "${:uid}"
#define SLOW_PATH(Code, Next)                                                  \
  ".subsection 1\n" LABEL(slow) ":\n\taddq $$-128, %rsp\n\t" Code              \
                                "\n\tjmp " LABEL(Next) "\n\t.previous"

// Each leaves in $0 the place in the bank that matches the address $2, and may
// use $1.
// clang-format off
constexpr char FindInProgram[] =
    LABEL(retry) ":\n\t"
    "leaq ${2:c}(%rip), $0\n\t"
    "addq %fs:" PROFCC_DISTANCE "@tpoff, $0\n\t"
    "js " LABEL(slow) "\n\t"
    SLOW_PATH("call " PROFCC_CLAIM, retry);

// Code that was compiled without -fPIC often ends up in a library all the same.
// In a program the linker turns the first load into a constant.
constexpr char FindInProbableProgram[] =
    "movq " PROFCC_DISTANCE "@gottpoff(%rip), $1\n"
    LABEL(retry) ":\n\t"
    "leaq ${2:c}(%rip), $0\n\t"
    "addq %fs:($1), $0\n\t"
    "js " LABEL(slow) "\n\t"
    SLOW_PATH("call " PROFCC_CLAIM, retry);

constexpr char FindInLibrary[] =
    "movq " PROFCC_SLOT "(%rip), $0\n\t"
    "movq %fs:($0), $0\n\t"
    "testq $0, $0\n\t"
    "jz " LABEL(slow) "\n"
    LABEL(found) ":\n\t"
    "leaq ${2:c}(%rip), $1\n\t"
    "addq $1, $0\n\t"
    SLOW_PATH("call " PROFCC_FIND "${0:V}", found);

constexpr char Cover[] =
    "cmpb $1, ${0:c}(%rip)\n\t"
    "jb " LABEL(slow) "\n"
    LABEL(covered) ":\n\t"
    SLOW_PATH("pushq %rdi\n\t"
              "leaq ${0:c}(%rip), %rdi\n\t"
              "call " PROFCC_COVER, covered);
// clang-format on

CallInst *emit(IRBuilder<> &Builder, Type *Result, StringRef Code,
               const Twine &Constraints, ArrayRef<Value *> Operands) {
  SmallVector<Type *, 3> Types;
  for (Value *Operand : Operands)
    Types.push_back(Operand->getType());
  CallInst *Call =
      Builder.CreateCall(InlineAsm::get(FunctionType::get(Result, Types, false),
                                        Code, (Constraints + ",~{flags}").str(),
                                        /*hasSideEffects=*/true),
                         Operands);
  Call->setDoesNotThrow();
  Call->addFnAttr(Attribute::WillReturn);
  Call->setOnlyAccessesInaccessibleMemory();
  Call->setNoSanitizeMetadata();
  return Call;
}

/// Finds the bank, and goes on with more code that has one more operand.
Value *emitFind(IRBuilder<> &Builder, Destination For, Constant *Static,
                StringRef Then = "", Value *Amount = nullptr) {
  StringRef Find = For == Destination::Program   ? FindInProgram
                   : For == Destination::Library ? FindInLibrary
                                                 : FindInProbableProgram;
  Type *Registers = StructType::get(Builder.getPtrTy(), Builder.getPtrTy());
  std::string Code = (Find + Then).str();
  return Amount
             ? emit(Builder, Registers, Code, "=&r,=&r,s,er", {Static, Amount})
             : emit(Builder, Registers, Code, "=r,=r,s", Static);
}

} // namespace

Value *emitBankAddress(Destination For, Constant *Static, Instruction *Before) {
  IRBuilder<> Builder(Before);
  return Builder.CreateExtractValue(emitFind(Builder, For, Static), 0);
}

void emitLoneAdd(Destination For, Constant *Static, Value *Amount,
                 Instruction *Before) {
  IRBuilder<> Builder(Before);
  if (Amount == Builder.getInt64(1))
    emitFind(Builder, For, Static, "\n\tincq ($0)");
  else
    emitFind(Builder, For, Static, "\n\taddq $3, ($0)", Amount);
}

void emitAdd(Value *Bank, std::int64_t Offset, Value *Amount,
             Instruction *Before) {
  IRBuilder<> Builder(Before);
  Value *At = Builder.getInt64(Offset);
  if (Amount == Builder.getInt64(1))
    emit(Builder, Builder.getVoidTy(), "incq ${1:c}($0)", "r,i", {Bank, At});
  else
    emit(Builder, Builder.getVoidTy(), "addq $2, ${1:c}($0)", "r,i,er",
         {Bank, At, Amount});
}

void protectFromHardening(Function &F) {
  if (!F.hasFnAttribute(Attribute::SpeculativeLoadHardening))
    return;
  for (BasicBlock &Block : F)
    if (!Block.phis().empty() &&
        Block.getTerminator()->getNumSuccessors() != 0) {
      IRBuilder<> Builder(&Block, Block.getFirstInsertionPt());
      emit(Builder, Builder.getVoidTy(), "", "~{dirflag}", {})->setConvergent();
    }
}

void emitCover(Constant *Flag, Value *Amount, Instruction *Before) {
  IRBuilder<> Builder(Before);
  Value *Ran =
      Builder.CreateZExt(Builder.CreateIsNotNull(Amount), Builder.getInt8Ty());
  emit(Builder, Builder.getVoidTy(), Cover, "s,iq", {Flag, Ran});
}

} // namespace profcc
