#include "instrument/cost/Estimate.h"

#include "format/description/Costs.h"
#include "instrument/cost/CountingCode.h"
#include "instrument/cost/OutgoingCalls.h"

#include "llvm/IR/CFG.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace profcc {
namespace {

constexpr unsigned One = InstructionShare::One, Half = One / 2;

const Instruction *onlyUserInBlock(const Instruction &I) {
  const Instruction *User = I.hasOneUse() ? I.user_back() : nullptr;
  return User && User->getParent() == I.getParent() ? User : nullptr;
}

/// An address can hold a base, an offset and an index times 1, 2, 4 or 8.
unsigned ofAddress(const GetElementPtrInst &Address) {
  unsigned Quarters = 0;
  const DataLayout &Layout = Address.getModule()->getDataLayout();
  for (auto Step = gep_type_begin(Address); Step != gep_type_end(Address);
       ++Step)
    if (!isa<Constant>(Step.getOperand())) {
      std::uint64_t Stride =
          Step.getSequentialElementStride(Layout).getKnownMinValue();
      Quarters += isPowerOf2_64(Stride) && Stride <= 8 ? 0 : One;
    }
  bool IsOnlyAccessed = all_of(Address.users(), [&](const User *Access) {
    return getLoadStorePointerOperand(Access) == &Address ||
           isa<GetElementPtrInst, MemIntrinsic>(Access);
  });
  return Quarters + (IsOnlyAccessed ? 0 : One);
}

unsigned ofCall(const CallBase &Call) {
  return One + Call.arg_size() * 3 * One / 4 + (Call.use_empty() ? 0 : Half);
}

unsigned ofIntrinsic(const IntrinsicInst &Call, bool IsOptimised) {
  if (Call.isAssumeLikeIntrinsic())
    return 0;
  if (!outgoingCallee(Call, IsOptimised).empty())
    return ofCall(Call);
  if (auto *Bulk = dyn_cast<MemIntrinsic>(&Call)) {
    constexpr std::uint64_t Widest = 16, Longest = 1 << 20;
    auto *Length = dyn_cast<ConstantInt>(Bulk->getLength());
    unsigned Moves =
        Length ? divideCeil(Length->getLimitedValue(Longest), Widest) : 1;
    return (isa<MemSetInst>(Bulk) ? Moves + 1 : 2 * Moves) * One;
  }
  switch (Call.getIntrinsicID()) {
  case Intrinsic::fmuladd:
  case Intrinsic::smin:
  case Intrinsic::smax:
  case Intrinsic::umin:
  case Intrinsic::umax:
    return 2 * One + Half;
  case Intrinsic::abs:
  case Intrinsic::usub_sat:
  case Intrinsic::uadd_sat:
    return 3 * One;
  default:
    return One;
  }
}

/// By a constant, it becomes shifts or a multiplication.
unsigned ofDivision(const Instruction &I) {
  auto *Divisor = dyn_cast<ConstantInt>(I.getOperand(1));
  if (!Divisor)
    return 3 * One;
  if (I.getOpcode() == Instruction::SRem || I.getOpcode() == Instruction::URem)
    return 7 * One;
  return I.isExact() ? 2 * One : 4 * One;
}

unsigned ofOptimised(const Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::PHI:
    return Half;
  case Instruction::Load:
    return isa_and_nonnull<CmpInst, BinaryOperator>(onlyUserInBlock(I)) ? Half
                                                                        : One;
  case Instruction::ZExt:
  case Instruction::SExt:
    return isa<LoadInst>(I.getOperand(0)) ? 0 : One;
  case Instruction::Br:
    return cast<BranchInst>(I).isConditional() ? One : One / 4;
  case Instruction::Select:
    return I.getType()->isFloatingPointTy() ? 3 * One : One + Half;
  case Instruction::FAdd:
  case Instruction::FSub:
  case Instruction::FMul:
  case Instruction::FDiv:
  case Instruction::FNeg:
  case Instruction::Shl:
  case Instruction::LShr:
  case Instruction::AShr:
  case Instruction::And:
    // The instruction overwrites an operand, so one still needed is copied.
    return I.getOperand(0)->hasOneUse() ? One : One + Half;
  default:
    return One;
  }
}

} // namespace

unsigned estimate(const Instruction &I, bool IsOptimised) {
  if (isOurCall(&I))
    return 0;
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return ofIntrinsic(*Call, IsOptimised);
  if (auto *Call = dyn_cast<CallBase>(&I))
    return ofCall(*Call);
  if (isa<AllocaInst, TruncInst, BitCastInst, PtrToIntInst, IntToPtrInst,
          FreezeInst, ExtractValueInst, InsertValueInst, UnreachableInst>(I) ||
      (!I.use_empty() && all_of(I.users(), isOurCall)))
    return 0;
  if (auto *Address = dyn_cast<GetElementPtrInst>(&I))
    return ofAddress(*Address);
  // A few cases are compared one by one, and more are looked up in a table.
  if (auto *Switch = dyn_cast<SwitchInst>(&I))
    return std::min(Switch->getNumCases() + 1, 6U) * One;
  if (I.isIntDivRem())
    return ofDivision(I);
  return IsOptimised ? ofOptimised(I) : One;
}

unsigned estimateFrame(const Function &F, bool IsOptimised) {
  if (!IsOptimised)
    return 4 * One;
  // The longer a function is, the more registers it saves and restores. One
  // that makes no calls has nine others to use up first.
  constexpr unsigned SavedRegisters = 6, SizeEach = 12, SizeOfSmallLeaf = 60;
  unsigned Size = 0;
  bool MakesCalls = false;
  for (const Instruction &I : instructions(F)) {
    Size += !isa<IntrinsicInst>(I);
    MakesCalls |= isa<CallBase>(I) && !isa<IntrinsicInst>(I) &&
                  !isa_and_nonnull<ReturnInst>(I.getNextNode());
  }
  if (!MakesCalls)
    Size -= std::min(Size, SizeOfSmallLeaf);
  return 2 * One * std::min(SavedRegisters, MakesCalls + Size / SizeEach);
}

bool isEmptyLoop(const BasicBlock &Block) {
  auto IsInside = [&](const User *Use) {
    return cast<Instruction>(Use)->getParent() == &Block;
  };
  return is_contained(successors(&Block), &Block) &&
         all_of(Block, [&](const Instruction &I) {
           return isOurCall(&I) ||
                  (!I.mayHaveSideEffects() && all_of(I.users(), IsInside));
         });
}

} // namespace profcc
