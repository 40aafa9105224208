#include "instrument/ir/TailCalls.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;

namespace profcc {
namespace {

/// Follows unoptimised code from a call. On its way to the return, the result
/// goes through local variables, and each scope that it leaves ends in a
/// switch on a number that was stored before.
class ReturnFinder {
public:
  explicit ReturnFinder(CallInst &Call) : Tail{&Call, {}} {
    Results.insert(&Call);
  }

  std::optional<TailCall> find() {
    for (Instruction *I = Tail.Call->getNextNode(); I;) {
      if (auto *Return = dyn_cast<ReturnInst>(I)) {
        Value *Returned = Return->getReturnValue();
        if (!Returned || Results.contains(Returned))
          return Tail;
        break;
      }
      if (I->isTerminator())
        I = follow(*I);
      else
        I = skips(*I) ? I->getNextNode() : nullptr;
    }
    return std::nullopt;
  }

private:
  static constexpr unsigned LongestWay = 64;

  Instruction *follow(Instruction &Terminator) {
    BasicBlock *Next = nullptr;
    if (isa<BranchInst>(Terminator))
      Next = Terminator.getParent()->getSingleSuccessor();
    else if (auto *Switch = dyn_cast<SwitchInst>(&Terminator))
      if (ConstantInt *Chosen = Destinations.lookup(Switch->getCondition()))
        Next = Switch->findCaseValue(Chosen)->getCaseSuccessor();
    if (!Next || Tail.Way.size() == LongestWay)
      return nullptr;
    From = Terminator.getParent();
    Tail.Way.push_back(Next);
    return &Next->front();
  }

  bool skipsStore(StoreInst &Store) {
    const Value *Variable = getUnderlyingObject(Store.getPointerOperand());
    if (!isa<AllocaInst>(Variable) || !Store.isSimple())
      return false;
    if (Variable->getName() == "cleanup.dest.slot") {
      Destinations[Variable] = dyn_cast<ConstantInt>(Store.getValueOperand());
      return true;
    }
    Results.insert(Variable);
    return Results.contains(Store.getValueOperand());
  }

  bool skipsLoad(LoadInst &Load) {
    const Value *Variable = getUnderlyingObject(Load.getPointerOperand());
    if (Results.contains(Variable))
      Results.insert(&Load);
    ConstantInt *Destination = Destinations.lookup(Variable);
    Destinations[&Load] = Destination;
    return isa<AllocaInst>(Variable) && Load.isSimple();
  }

  /// A structure of an odd size goes to and from its register by copies.
  bool skipsCopy(MemCpyInst &Copy) {
    const Value *Variable = getUnderlyingObject(Copy.getSource());
    const Value *To = getUnderlyingObject(Copy.getDest());
    if (Copy.isVolatile() || !isa<AllocaInst>(Variable) ||
        !isa<AllocaInst>(To) || !Results.contains(Variable))
      return false;
    Results.insert(To);
    return true;
  }

  /// The optimiser makes a loop of `return n + self(n - 1)` too.
  bool accumulates(const Instruction &I) const {
    return isRecursive() && I.isAssociative() && I.isCommutative() &&
           any_of(I.operands(),
                  [&](const Value *V) { return Results.contains(V); });
  }

  bool isRecursive() const {
    return cast<CallInst>(Tail.Call)->getCalledFunction() ==
           Tail.Call->getFunction();
  }

  /// Whether I does nothing but help to return the call's result.
  bool skips(Instruction &I) {
    if (auto *Store = dyn_cast<StoreInst>(&I))
      return skipsStore(*Store);
    if (auto *Load = dyn_cast<LoadInst>(&I))
      return skipsLoad(*Load);
    if (auto *Copy = dyn_cast<MemCpyInst>(&I))
      return skipsCopy(*Copy);
    if (I.isLifetimeStartOrEnd() || I.isDebugOrPseudoInst() ||
        isa<GetElementPtrInst>(I))
      return true;
    if (accumulates(I))
      return Results.insert(&I).second;
    // The `2 * n` of `return self(n - 1) + 2 * n`.
    if (isRecursive() && isa<BinaryOperator, CmpInst, SelectInst>(I))
      return !I.isIntDivRem();
    auto *Phi = dyn_cast<PHINode>(&I);
    if (!Phi && !isa<CastInst, ExtractValueInst>(I))
      return false;
    if (Results.contains(Phi ? Phi->getIncomingValueForBlock(From)
                             : I.getOperand(0)))
      Results.insert(&I);
    return true;
  }

  TailCall Tail;
  BasicBlock *From = nullptr;
  /// The result, its copies and the variables that hold one.
  SmallPtrSet<const Value *, 8> Results;
  SmallDenseMap<const Value *, ConstantInt *> Destinations;
};

void copyWay(const TailCall &Tail) {
  BasicBlock *Home = Tail.Call->getParent(), *From = Home;
  Instruction *OldEnd = Home->getTerminator();
  ValueToValueMapTy Copies;
  for (BasicBlock *Block : Tail.Way) {
    for (Instruction &I : *Block) {
      if (auto *Phi = dyn_cast<PHINode>(&I)) {
        Value *Incoming = Phi->getIncomingValueForBlock(From);
        Value *Copy = Copies.lookup(Incoming);
        Copies[Phi] = Copy ? Copy : Incoming;
      } else if (!isa<BranchInst, SwitchInst>(I)) {
        Instruction *Copy = I.clone();
        Copy->insertInto(Home, OldEnd->getIterator());
        RemapInstruction(Copy, Copies,
                         RF_NoModuleLevelChanges | RF_IgnoreMissingLocals);
        Copies[&I] = Copy;
      }
    }
    From = Block;
  }
  for (BasicBlock *Next : successors(OldEnd))
    Next->removePredecessor(Home, /*KeepOneInputPHIs=*/true);
  OldEnd->eraseFromParent();
}

CallInst *lastCall(BasicBlock &Block) {
  for (Instruction &I : reverse(Block))
    if (auto *Call = dyn_cast<CallInst>(&I); Call && !isa<IntrinsicInst>(Call))
      return Call->isInlineAsm() || Call->canReturnTwice() ? nullptr : Call;
  return nullptr;
}

} // namespace

bool isTailCall(CallInst &Call) {
  return lastCall(*Call.getParent()) == &Call && ReturnFinder(Call).find();
}

std::vector<TailCall> findTailCalls(Function &F) {
  std::vector<TailCall> Found;
  for (BasicBlock &Block : F)
    if (CallInst *Call = lastCall(Block))
      if (std::optional<TailCall> Tail = ReturnFinder(*Call).find())
        Found.push_back(std::move(*Tail));
  return Found;
}

std::vector<TailCall> isolateTailCalls(Function &F) {
  std::vector<TailCall> Found = findTailCalls(F);
  for (const TailCall &Tail : Found)
    if (!Tail.Way.empty())
      copyWay(Tail);
  return Found;
}

std::optional<unsigned> vectorRegistersBeforeRelays(const CallInst &Call) {
  constexpr unsigned GeneralRegisters = 6, VectorRegisters = 7;
  SmallVector<StringRef> Features;
  Call.getFunction()
      ->getFnAttribute("target-features")
      .getValueAsString()
      .split(Features, ',');
  if (is_contained(Features, "-sse2") || is_contained(Features, "-neon") ||
      !is_contained({CallingConv::C, CallingConv::Fast},
                    Call.getCallingConv()) ||
      Call.getFunctionType()->isVarArg() || Call.hasByValArgument() ||
      Call.hasOperandBundles())
    return std::nullopt;

  auto Fits = [](const Type *Kind, unsigned Bits) {
    return Kind->getPrimitiveSizeInBits().getKnownMinValue() <= Bits;
  };
  unsigned General = 0, Vector = 0;
  for (const Value *Argument : Call.args()) {
    const Type *Kind = Argument->getType();
    if (Kind->isIntOrPtrTy() && Fits(Kind, 64))
      ++General;
    else if (Kind->isIEEELikeFPTy() ||
             (isa<FixedVectorType>(Kind) && Fits(Kind, 128)))
      ++Vector;
    else
      return std::nullopt;
  }
  const Type *Result = Call.getType();
  if (General > GeneralRegisters || Vector > VectorRegisters ||
      (Result->isStructTy() && Result->getStructNumElements() > 2) ||
      !Fits(Result, Result->isIntegerTy() ? 64 : 128))
    return std::nullopt;
  return VectorRegisters - Vector;
}

} // namespace profcc
