// The first stage: describes each function, and marks enough of its edges that
// all its counts follow from those of the marks.

#include "instrument/analysis/Stops.h"
#include "instrument/cost/CostStage.h"
#include "instrument/ir/FunctionFlow.h"
#include "instrument/ir/Marks.h"
#include "instrument/ir/RawForks.h"
#include "instrument/ir/RuntimeCalls.h"
#include "instrument/ir/Stages.h"
#include "instrument/ir/TailCalls.h"
#include "instrument/mark/SourceCounts.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace profcc {
namespace {

/// An abstract class is never a whole object, so clang makes the destructors
/// for that case a trap.
bool isUnusableDestructor(const Function &F) {
  if (F.size() != 1 ||
      !(F.getName().ends_with("D0Ev") || F.getName().ends_with("D1Ev")))
    return false;
  auto *Last = dyn_cast_or_null<CallInst>(F.front().back().getPrevNode());
  return F.getName().starts_with("_Z") && Last &&
         Last->getIntrinsicID() == Intrinsic::trap;
}

/// Code of the compiler's own, and the wrappers of machine instructions in its
/// headers, which ask to be invisible.
bool isCompilersOwn(const Function &F) {
  if (F.getSubprogram())
    return isUnusableDestructor(F);
  StringRef Name = F.getName();
  return F.hasFnAttribute(Attribute::AlwaysInline) ||
         Name.starts_with("__clang_") || Name.ends_with(".resolver") ||
         Name.contains("san.module_");
}

/// A pure or const function that counts has an effect after all. Whether one in
/// another file counts we cannot know, so only the library's keep their purity.
void admitSideEffects(Function &F, const TargetLibraryInfo &Library) {
  constexpr Attribute::AttrKind Memory = Attribute::Memory;
  const MemoryEffects Counting = MemoryEffects::inaccessibleMemOnly();
  if (F.hasFnAttribute(Memory))
    F.setMemoryEffects(F.getMemoryEffects() | Counting);
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallBase>(&I);
    Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (!Call || Call->isInlineAsm() ||
        (Callee && isLibraryFunction(*Callee, Library)))
      continue;
    if (Call->getAttributes().hasFnAttr(Memory))
      Call->setMemoryEffects(Call->getMemoryEffects() | Counting);
    if (Callee && Callee->hasFnAttribute(Memory))
      Callee->setMemoryEffects(Callee->getMemoryEffects() | Counting);
  }
}

class FunctionMarker {
public:
  FunctionMarker(Function &F, FunctionDescription &Out, Instrumentation &Work)
      : F(F), Out(Out), Work(Work) {
    for (BasicBlock &Block : F) {
      IndexOf[&Block] = Blocks.size();
      Blocks.push_back(&Block);
    }
  }

  void run(const Stops &Stopping, FunctionAnalysisManager &Analyses) {
    std::vector<TailCall> Tails = isolateTailCalls(F);
    SmallPtrSet<const Instruction *, 8> TailCalls;
    for (const TailCall &Tail : Tails)
      TailCalls.insert(Tail.Call);

    bool EveryEdge = Work.Wanted.Where == Placement::EveryEdge;
    auto IsStop = [&](const Instruction &I) {
      return (EveryEdge ? mayBeStop(I) : Stopping.isStop(I)) &&
             !TailCalls.contains(&I);
    };
    Analyses.invalidate(F, PreservedAnalyses::none());
    FunctionFlow Flow(F, Analyses, {.IsStop = IsStop, .EveryEdge = EveryEdge});
    for (FlowGraph::Edge &Edge : Flow.Graph.Edges)
      Edge.Needed = Edge.To != FlowGraph::Outside;

    FlowPlan Plan = Work.plan(Flow.Graph);
    if (!Plan.Complete)
      Out.Traits |= FunctionDescription::Incomplete;
    recordCounts(Flow, Plan);
    recordTailCalls(Tails);
    recordMarkedCosts(F, Flow, Plan, Work);
    for (unsigned Edge : Plan.Measured)
      insertMark({Plan.Flow[Edge]}, Flow.insertionPoint(Edge));
  }

private:
  void recordCounts(const FunctionFlow &Flow, const FlowPlan &Plan) {
    auto FlowOf = [&](FunctionFlow::MaybeEdge Edge) {
      return Edge ? Plan.Flow[*Edge] : ExpressionTable::Zero;
    };
    PieceDescription *Piece = Out.Pieces.data();
    for (BasicBlock *Block : Blocks)
      Flow.forEachInstruction(*Block, [&](Instruction &I, auto Segment) {
        if (endsPiece(I) || I.isTerminator())
          Piece++->Count = FlowOf(Segment);
      });
    for (EdgeDescription &Edge : Out.Edges)
      Edge.Count = FlowOf(Flow.jump(Blocks[Edge.From], Blocks[Edge.To]));
  }

  /// The blocks between a tail call and its return were duplicated. Credits the
  /// copy's executions to the originals.
  void recordTailCalls(ArrayRef<TailCall> Tails) {
    DenseMap<ExpressionId *, ExpressionId> Totals;
    auto Add = [&](ExpressionId &Count, ExpressionId Executions) {
      if (Totals.try_emplace(&Count, Count).second) {
        Count = Work.Expressions.open();
        Work.Expressions.add(Count, Totals[&Count]);
      }
      Work.Expressions.add(Count, Executions);
    };
    for (const TailCall &Tail : Tails) {
      std::uint32_t From = IndexOf[Tail.Call->getParent()];
      ExpressionId Executions = lastPieceOf(From).Count;
      for (BasicBlock *Block : Tail.Way) {
        std::uint32_t To = IndexOf[Block];
        auto Ways = std::ranges::equal_range(Out.Edges, From, {},
                                             &EdgeDescription::From);
        Add(std::ranges::find(Ways, To, &EdgeDescription::To)->Count,
            Executions);
        Add(lastPieceOf(To).Count, Executions);
        From = To;
      }
    }
  }

  PieceDescription &lastPieceOf(std::uint32_t Block) {
    return Block + 1 == Blocks.size()
               ? Out.Pieces.back()
               : Out.Pieces[Out.Blocks[Block + 1].FirstPiece - 1];
  }

  Function &F;
  FunctionDescription &Out;
  Instrumentation &Work;
  std::vector<BasicBlock *> Blocks;
  DenseMap<const BasicBlock *, std::uint32_t> IndexOf;
};

} // namespace

bool isUntreated(const Function &F) {
  return !F.isDeclaration() && !F.hasFnAttribute(Treatment);
}

bool isSelected(const Function &F, Instrumentation &Work) {
  const DISubprogram *Source = F.getSubprogram();
  StringRef AsNamed = Source ? Source->getFilename()
                             : StringRef(F.getParent()->getSourceFileName());
  return !isCompilersOwn(F) && !F.hasFnAttribute(Attribute::NoProfile) &&
         !F.hasFnAttribute(Attribute::SkipProfile) &&
         (!Work.Wanted.Select ||
          Work.Wanted.Select(F.getName(), Work.Source->pathOf(F), AsNamed));
}

void markModule(Module &M, FunctionAnalysisManager &Analyses,
                Instrumentation &Work) {
  auto LibraryFor = [&](Function &F) -> const TargetLibraryInfo & {
    return Analyses.getResult<TargetLibraryAnalysis>(F);
  };
  Stops Stopping(M, LibraryFor);
  for (Function &F : M) {
    if (!isUntreated(F))
      continue;
    bool Selected = isSelected(F, Work);
    F.addFnAttr(Treatment, Selected ? Counted : Skipped);
    admitSideEffects(F, LibraryFor(F));
    if (Selected) {
      auto &Out = Work.Functions.emplace_back(Work.Source->describe(F));
      countSource(F, Out, Work, [&] {
        // A naked function has no registers or stack to spare.
        if (F.hasFnAttribute(Attribute::Naked))
          Out.Traits |= FunctionDescription::Incomplete;
        else
          FunctionMarker(F, Out, Work).run(Stopping, Analyses);
      });
      Analyses.invalidate(F, PreservedAnalyses::none());
    }
    followRawForks(F);
    if (F.getName() == "main")
      hideRuntimeArguments(F);
  }
  describeUnusedFunctions(M, Work);
}

} // namespace profcc
