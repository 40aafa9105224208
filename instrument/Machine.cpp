#include "instrument/Machine.h"

#include "runtime/Interface.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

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

// clang-format off
constexpr char FindInProgram[] =
    LABEL(retry) ":\n\t"
    "leaq ${1:c}(%rip), $0\n\t"
    "addq %fs:" PROFCC_DISTANCE "@tpoff, $0\n\t"
    "js " LABEL(slow) "\n\t"
    SLOW_PATH("call " PROFCC_CLAIM, retry);

// Code for a position-independent program often ends up in a library all the
// same. In a program the linker turns the first load into a constant.
constexpr char FindInMovableProgram[] =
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

} // namespace

bool isSupportedTarget(const Module &M) {
  Triple Target(M.getTargetTriple());
  return Target.getArch() == Triple::x86_64 && Target.isOSLinux() &&
         !Target.isX32();
}

Value *emitBankAddress(Constant *Static, Instruction *Before) {
  IRBuilder<> Builder(Before);
  Type *Pointer = Builder.getPtrTy();
  const Module &M = *Before->getModule();
  if (M.getPICLevel() == PICLevel::NotPIC)
    return emit(Builder, Pointer, FindInProgram, "=r,s", Static);
  bool ForProgram = M.getPIELevel() != PIELevel::Default;
  return Builder.CreateExtractValue(
      emit(Builder, StructType::get(Pointer, Pointer),
           ForProgram ? FindInMovableProgram : FindInLibrary, "=r,=r,s",
           Static),
      0);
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

void emitCover(Constant *Flag, Value *Amount, Instruction *Before) {
  IRBuilder<> Builder(Before);
  Value *Ran =
      Builder.CreateZExt(Builder.CreateIsNotNull(Amount), Builder.getInt8Ty());
  emit(Builder, Builder.getVoidTy(), Cover, "s,iq", {Flag, Ran});
}

} // namespace profcc
