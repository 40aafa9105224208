#include "instrument/lower/RelayedCalls.h"

#include "instrument/analysis/FunctionSet.h"
#include "instrument/analysis/Library.h"
#include "instrument/ir/Debug.h"
#include "instrument/ir/Marks.h"
#include "instrument/ir/TailCalls.h"
#include "runtime/interface/Contract.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

#define DEBUG_TYPE "profcc-lower"

ALWAYS_ENABLED_STATISTIC(NumRelayed, "Tail calls that the runtime relays");

namespace profcc {
namespace {

/// What is added to each counter.
using Additions = SmallMapVector<std::uint32_t, std::uint64_t, 2>;

/// Runs the code after a call, knowing only whether the result is zero. That
/// sees through `if (error) return error; return 0;` and its like.
class ReturnWalk {
public:
  ReturnWalk(CallInst &Call, bool IsZero) : Call(Call) {
    if (IsZero)
      Known[&Call] = Constant::getNullValue(Call.getType());
    else if (Call.getType()->isIntegerTy(1))
      Known[&Call] = ConstantInt::getTrue(Call.getContext());
  }

  /// Nothing unless the code only counts, and then returns the result.
  std::optional<Additions> run() {
    constexpr unsigned LongestWay = 48;
    Instruction *I = Call.getNextNode();
    for (unsigned Steps = 0; I && Steps < LongestWay; ++Steps) {
      if (auto *Return = dyn_cast<ReturnInst>(I)) {
        Value *Returned = Return->getReturnValue();
        if (!Returned || valueOf(Returned) == valueOf(&Call))
          return Added;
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
  Value *valueOf(Value *V) const {
    Value *Found = Known.lookup(V);
    return Found ? Found : V;
  }

  Instruction *follow(Instruction &Terminator) {
    auto *Branch = dyn_cast<BranchInst>(&Terminator);
    if (!Branch)
      return nullptr;
    BasicBlock *To = Branch->getSuccessor(0);
    if (Branch->isConditional()) {
      auto *Holds = dyn_cast<ConstantInt>(valueOf(Branch->getCondition()));
      if (!Holds)
        return nullptr;
      To = Branch->getSuccessor(Holds->isZero());
    }
    if (!Visited.insert(To).second || To == Call.getParent())
      return nullptr;
    for (PHINode &Phi : To->phis()) {
      Value *Incoming = Phi.getIncomingValueForBlock(Branch->getParent());
      if (auto *Other = dyn_cast<PHINode>(Incoming);
          Other && Other->getParent() == To)
        return nullptr;
      Incoming = valueOf(Incoming);
      Known[&Phi] = Incoming;
    }
    return &*To->getFirstNonPHIIt();
  }

  bool skips(Instruction &I) {
    using namespace PatternMatch;
    if (std::optional<Update> Here = asUpdate(I)) {
      auto *Amount = dyn_cast<ConstantInt>(valueOf(Here->Amount));
      if (Amount && !Amount->isZero())
        Added[Here->Counter] += Amount->getZExtValue();
      return Amount != nullptr;
    }
    if (isa<CallBase>(I) || I.mayReadOrWriteMemory())
      return isAssumeLikeIntrinsic(&I) && I.getType()->isVoidTy();

    SmallVector<Value *, 3> Operands;
    for (Value *Operand : I.operands())
      Operands.push_back(valueOf(Operand));
    auto *Test = dyn_cast<ICmpInst>(&I);
    Known[&I] =
        Test && Test->isEquality() && Operands[0] == &Call &&
                Call.getType()->isIntOrPtrTy() && match(Operands[1], m_Zero())
            ? ConstantInt::getBool(I.getType(), !Test->isTrueWhenEqual())
            : simplifyInstructionWithOperands(&I, Operands,
                                              I.getModule()->getDataLayout());
    return true;
  }

  CallInst &Call;
  SmallDenseMap<const Value *, Value *, 8> Known;
  SmallPtrSet<const BasicBlock *, 4> Visited;
  Additions Added;
};

/// A call that would be a tail call if nothing were counted.
struct LastCall {
  CallInst *Call;
  Additions IfZero, Otherwise;

  bool counts() const { return !IfZero.empty() || !Otherwise.empty(); }
};

std::optional<LastCall> asLastCall(Instruction &I) {
  auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || !Call->isTailCall() || isa<IntrinsicInst>(Call) ||
      Call->isInlineAsm())
    return std::nullopt;
  std::optional<Additions> Otherwise = ReturnWalk(*Call, false).run();
  if (!Otherwise)
    return std::nullopt;
  std::optional<Additions> IfZero = Call->getType()->isIntOrPtrTy()
                                        ? ReturnWalk(*Call, true).run()
                                        : Otherwise;
  if (!IfZero)
    return std::nullopt;
  return LastCall{Call, std::move(*IfZero), std::move(*Otherwise)};
}

/// Keeps the calls that may lie on a cycle of tail calls. Such a call's callee
/// makes another of them, and its caller is the callee of a third.
void keepCycles(std::vector<LastCall> &Calls,
                FunctionAnalysisManager &Analyses) {
  for (std::size_t Before = 0; Before != Calls.size();) {
    Before = Calls.size();
    FunctionSet Callers, Callees;
    for (const LastCall &Each : Calls) {
      Callers.insert(Each.Call->getFunction());
      Callees.insert(Each.Call->getCalledFunction());
    }
    std::erase_if(Calls, [&](const LastCall &Each) {
      Function *Caller = Each.Call->getFunction();
      const Function *Callee = Each.Call->getCalledFunction();
      if (Caller->hasLocalLinkage() && !Callees.contains(Caller) &&
          !Caller->hasAddressTaken())
        return true;
      return Callee &&
             (hasFinalBody(*Callee)
                  ? !Callers.contains(Callee)
                  : isLibraryFunction(
                        *Callee,
                        Analyses.getResult<TargetLibraryAnalysis>(*Caller)));
    });
  }
}

/// A function that belongs to Owner, and goes wherever the linker puts that.
Function *addHelper(Function &Owner, FunctionType *Kind, StringRef Suffix) {
  Function *Helper = Function::createWithDefaultAttr(
      Kind, GlobalValue::InternalLinkage, 0, Owner.getName() + Suffix,
      Owner.getParent());
  Helper->setComdat(Owner.getComdat());
  for (StringRef Name : {"target-cpu", "target-features"})
    if (Owner.hasFnAttribute(Name))
      Helper->addFnAttr(Owner.getFnAttribute(Name));
  Helper->addFnAttr(Treatment, Skipped);
  BasicBlock::Create(Owner.getContext(), "", Helper);
  return Helper;
}

/// The function that the runtime runs when the call is back; see Contract.h.
Function *addSequel(const LastCall &Last) {
  IRBuilder<> Builder(Last.Call->getContext());
  Type *Word = Builder.getInt64Ty(), *Pair = StructType::get(Word, Word);
  Function *Sequel =
      addHelper(*Last.Call->getFunction(),
                FunctionType::get(Pair, {Word, Word, Word}, false), ".counts");
  Sequel->addFnAttr(Attribute::NoImplicitFloat);
  Builder.SetInsertPoint(&Sequel->getEntryBlock());
  Value *Result = PoisonValue::get(Pair);
  for (unsigned Half : {0, 1})
    Result = Builder.CreateInsertValue(Result, Sequel->getArg(Half), Half);
  Instruction *Return = Builder.CreateRet(Result);

  auto Add = [&](const Additions &Added, Instruction *Before) {
    for (auto [Counter, Amount] : Added)
      insertUpdate({Counter, IRBuilder<>(Before).CreateMul(
                                 Sequel->getArg(2), Builder.getInt64(Amount))},
                   Before);
  };
  if (equal(Last.IfZero, Last.Otherwise)) {
    Add(Last.Otherwise, Return);
    return Sequel;
  }
  Builder.SetInsertPoint(Return);
  Type *Tested = Last.Call->getType();
  Value *IsZero = Builder.CreateIsNull(Builder.CreateTrunc(
      Sequel->getArg(0), Tested->isPointerTy() ? Word : Tested));
  Instruction *Then = nullptr, *Else = nullptr;
  SplitBlockAndInsertIfThenElse(IsZero, Return, &Then, &Else);
  Add(Last.IfZero, Then);
  Add(Last.Otherwise, Else);
  return Sequel;
}

/// A function that only jumps to Call's callee. To take the callee's own
/// address would make the loader look for it at once, rather than on first use.
Function *addJump(CallInst &Call) {
  Function *Jump =
      addHelper(*Call.getFunction(), Call.getFunctionType(), ".jump");
  Jump->setCallingConv(Call.getCallingConv());
  AttributeList OfValues =
      Call.getAttributes().removeFnAttributes(Call.getContext());
  Jump->setAttributes(OfValues.addFnAttributes(
      Call.getContext(),
      AttrBuilder(Call.getContext(), Jump->getAttributes().getFnAttrs())));
  IRBuilder<> Builder(&Jump->getEntryBlock());
  CallInst *Inner = Builder.CreateCall(
      Call.getFunctionType(), Call.getCalledOperand(),
      to_vector_of<Value *>(make_pointer_range(Jump->args())));
  Inner->setCallingConv(Call.getCallingConv());
  Inner->setAttributes(OfValues);
  Inner->setTailCallKind(CallInst::TCK_MustTail);
  Builder.CreateRet(Inner->getType()->isVoidTy() ? nullptr : Inner);
  return Jump;
}

/// The runtime's own argument: the sequel, and the function to call.
Value *makeOrder(const LastCall &Last) {
  CallInst &Call = *Last.Call;
  IRBuilder<> Builder(&Call);
  Constant *Sequel = addSequel(Last);
  Type *Words = FixedVectorType::get(Builder.getInt64Ty(), 2);
  auto *Direct = dyn_cast<Function>(Call.getCalledOperand());
  if (!Direct)
    return Builder.CreatePtrToInt(
        Builder.CreateInsertElement(ConstantVector::get({Sequel, Sequel}),
                                    Call.getCalledOperand(), 1),
        Words);
  Constant *Both = ConstantVector::get(
      {Sequel, Direct->isDSOLocal() ? Direct : addJump(Call)});
  auto *Stored = new GlobalVariable(*Call.getModule(), Both->getType(),
                                    /*isConstant=*/true,
                                    GlobalValue::PrivateLinkage, Both, "relay");
  Stored->setComdat(Call.getFunction()->getComdat());
  LoadInst *Order = Builder.CreateLoad(Words, Stored);
  Order->setNoSanitizeMetadata();
  return Order;
}

void relay(const LastCall &Last) {
  CallInst &Call = *Last.Call;
  IRBuilder<> Builder(&Call);
  SmallVector<Value *> Arguments(Call.args());
  Arguments.append(*vectorRegistersBeforeRelays(Call),
                   PoisonValue::get(Builder.getDoubleTy()));
  Arguments.push_back(makeOrder(Last));
  auto *Kind = FunctionType::get(
      Call.getType(),
      map_to_vector(Arguments, [](Value *V) { return V->getType(); }), false);
  FunctionCallee Runtime =
      Call.getModule()->getOrInsertFunction(PROFCC_RELAY, Kind);
  cast<Function>(Runtime.getCallee())
      ->setVisibility(GlobalValue::HiddenVisibility);
  CallInst *Relayed = Builder.CreateCall(Runtime, Arguments);
  Relayed->setAttributes(
      Call.getAttributes().removeFnAttributes(Call.getContext()));
  Relayed->setTailCall();

  // What followed the call is left in a block that nothing leads to.
  BasicBlock *Block = Call.getParent();
  Block->splitBasicBlock(&Call)->setName("relayed");
  Block->getTerminator()->eraseFromParent();
  Builder.SetInsertPoint(Block);
  Builder.CreateRet(Block->getParent()->getReturnType()->isVoidTy() ? nullptr
                                                                    : Relayed);
}

} // namespace

void relayTailCalls(Module &M, FunctionAnalysisManager &Analyses) {
  std::vector<LastCall> Calls;
  for (Function &F : M)
    if (!F.hasOptNone() && !F.isPresplitCoroutine() &&
        !F.getFnAttribute("disable-tail-calls").getValueAsBool())
      for (Instruction &I : instructions(F))
        if (std::optional<LastCall> Last = asLastCall(I))
          Calls.push_back(std::move(*Last));
  keepCycles(Calls, Analyses);

  SmallPtrSet<Function *, 8> Changed;
  for (const LastCall &Last : Calls)
    if (Last.counts() && vectorRegistersBeforeRelays(*Last.Call)) {
      PROFCC_DEBUG(dbgs() << Last.Call->getFunction()->getName()
                          << ": relays a call of "
                          << Last.Call->getCalledOperand()->getName() << "\n");
      ++NumRelayed;
      Changed.insert(Last.Call->getFunction());
      relay(Last);
    }
  for (Function *F : Changed) {
    EliminateUnreachableBlocks(*F);
    Analyses.invalidate(*F, PreservedAnalyses::none());
  }
}

} // namespace profcc
