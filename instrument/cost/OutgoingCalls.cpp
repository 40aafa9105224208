#include "instrument/cost/OutgoingCalls.h"

#include "format/description/Prices.h"
#include "instrument/cost/CountingCode.h"
#include "instrument/cost/Expansions.h"
#include "instrument/ir/Marks.h"
#include "instrument/ir/Stages.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace profcc {
namespace {

/// Whether the back end writes this call of the library out in place.
bool isExpanded(const CallBase &Call, StringRef Name, bool IsOptimised) {
  auto HandlesAtMost = [&](std::uint64_t Bytes) {
    auto *Size = Call.arg_size() > 2
                     ? dyn_cast<ConstantInt>(Call.getArgOperand(2))
                     : nullptr;
    return Size && Size->getValue().ule(Bytes);
  };
  auto Limits = [&] { return expansionsIn(*Call.getFunction()); };
  if (isa<MemIntrinsic>(Call))
    return IsOptimised
               ? HandlesAtMost(Name == "memset" ? Limits().Set : Limits().Copy)
               : Name == "memcpy" && HandlesAtMost(32);
  return IsOptimised && !Call.isNoBuiltin() &&
         (Name == "sqrt" || Name == "sqrtf" ||
          (Name == "memcmp" && HandlesAtMost(Limits().Order)) ||
          (Name == "bcmp" && HandlesAtMost(Limits().Equality)));
}

/// Such as "powf" for "pow" on floats.
std::string mathFunction(StringRef Stem, const Type &Number) {
  if (!Number.isFloatingPointTy())
    return "";
  return Stem.str() + (Number.isFloatTy()    ? "f"
                       : Number.isDoubleTy() ? ""
                                             : "l");
}

std::string functionFor(const IntrinsicInst &Call) {
  auto Stem = [&] {
    return Intrinsic::getBaseName(Call.getIntrinsicID()).split('.').second;
  };
  auto Unless = [&](bool Expansions::*HasInstruction) {
    return expansionsIn(*Call.getFunction()).*HasInstruction
               ? ""
               : mathFunction(Stem(), *Call.getType());
  };
  switch (Call.getIntrinsicID()) {
  case Intrinsic::memcpy:
  case Intrinsic::memmove:
  case Intrinsic::memset:
    return Stem().str();
  case Intrinsic::sin:
  case Intrinsic::cos:
  case Intrinsic::tan:
  case Intrinsic::pow:
  case Intrinsic::exp:
  case Intrinsic::exp2:
  case Intrinsic::log:
  case Intrinsic::log2:
  case Intrinsic::log10:
    return mathFunction(Stem(), *Call.getType());
  case Intrinsic::floor:
  case Intrinsic::ceil:
  case Intrinsic::trunc:
  case Intrinsic::round:
  case Intrinsic::rint:
  case Intrinsic::nearbyint:
    return Unless(&Expansions::Rounds);
  case Intrinsic::fma:
    return Unless(&Expansions::Fuses);
  default:
    return "";
  }
}

/// The values whose product is the size. There are none if the program has
/// declared the function in some way of its own.
SmallVector<Value *, 2> factorsOfSize(CallBase &Call, SizeSource Source) {
  auto Arguments = [&](unsigned First, unsigned Last) {
    return Last < Call.arg_size()
               ? SmallVector<Value *, 2>(Call.arg_begin() + First,
                                         Call.arg_begin() + Last + 1)
               : SmallVector<Value *, 2>();
  };
  switch (Source) {
  case SizeSource::None:
    return {};
  case SizeSource::FirstTimesSecond:
    return Arguments(0, 1);
  case SizeSource::SecondTimesThird:
    return Arguments(1, 2);
  case SizeSource::Third:
    return Arguments(2, 2);
  case SizeSource::Result:
    if (isa<CallInst>(Call) && !Call.isMustTailCall())
      return {&Call};
    return {};
  }
  llvm_unreachable("a size has no source");
}

} // namespace

std::string outgoingCallee(const Instruction &I, bool IsOptimised) {
  if (I.getOpcode() == Instruction::FRem)
    return mathFunction("fmod", *I.getType());
  auto *Call = dyn_cast<CallBase>(&I);
  auto *Callee = Call ? dyn_cast<Function>(Call->getCalledOperand()) : nullptr;
  if (!Callee || isOurCall(Call) ||
      (!Callee->isDeclarationForLinker() &&
       Callee->getFnAttribute(Treatment).getValueAsString() == Counted))
    return "";
  auto *Builtin = dyn_cast<IntrinsicInst>(Call);
  std::string Name = Builtin ? functionFor(*Builtin) : Callee->getName().str();
  return isExpanded(*Call, Name, IsOptimised) ? "" : Name;
}

void recordSize(Instruction &I, OutgoingCall &Call,
                ExpressionTable &Expressions) {
  const Price *Listed = priceOf(Call.Callee);
  if (!Listed || !isa<CallBase>(I))
    return;
  SmallVector<Value *, 2> Factors =
      factorsOfSize(cast<CallBase>(I), Listed->Size);
  bool IsConstant = all_of(Factors, IsaPred<ConstantInt>);
  if (Factors.empty() ||
      !all_of(Factors, [](Value *V) { return V->getType()->isIntegerTy(); }))
    return;

  Instruction *Before = Factors.front() == &I ? I.getNextNode() : &I;
  IRBuilder<> Builder(Before);
  Value *Bytes = nullptr;
  for (Value *Factor : Factors) {
    Factor = Builder.CreateZExtOrTrunc(Factor, Builder.getInt64Ty());
    Bytes = Bytes ? Builder.CreateMul(Bytes, Factor) : Factor;
  }
  if (IsConstant) {
    Call.Kind = SizeKind::Constant;
    Call.Size = cast<ConstantInt>(Bytes)->getLimitedValue(INT64_MAX);
    return;
  }
  ExpressionId Sum = Expressions.open();
  insertUpdate({Expressions.addCounterTo(Sum), Bytes}, Before);
  Call.Kind = SizeKind::Summed;
  Call.Size = Sum;
}

} // namespace profcc
