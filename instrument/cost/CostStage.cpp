#include "instrument/cost/CostStage.h"

#include "instrument/cost/CostRecord.h"
#include "instrument/cost/Estimate.h"
#include "instrument/cost/OutgoingCalls.h"
#include "instrument/cost/PlainCopy.h"
#include "instrument/ir/Marks.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace profcc {

struct CostsInProgress {
  CostRecord Record;
  /// The functions whose instructions have been counted in machine code.
  DenseMap<const Function *, BlockCounts> Compiled;
};

namespace {

bool isOptimised(const Function &F, const Instrumentation &Work) {
  return Work.Wanted.Optimisation.SpeedLevel != 0 && !F.hasOptNone();
}

void recordEstimate(Function &F, const FunctionFlow &Flow, const FlowPlan &Plan,
                    Instrumentation &Work) {
  CostRecord &Record = Work.Costs->Record;
  bool IsOptimised = isOptimised(F, Work);
  Record.beginStretch(WeightedSum(Plan.Flow[FunctionFlow::Entry]));
  Record.addInstructions(nullptr, estimateFrame(F, IsOptimised));
  const DILocation *Where = nullptr;
  for (BasicBlock &Block : F) {
    if (IsOptimised && isEmptyLoop(Block))
      continue;
    FunctionFlow::MaybeEdge Current;
    // An instruction without a line, such as a phi, goes with the next.
    unsigned Quarters = 0;
    Flow.forEachInstruction(Block, [&](Instruction &I, auto Segment) {
      if (!Segment)
        return;
      if (std::exchange(Current, Segment) != Segment)
        Record.beginStretch(WeightedSum(Plan.Flow[*Segment]));
      Quarters += estimate(I, IsOptimised);
      bool HasLine =
          I.getDebugLoc() && I.getDebugLoc().getLine() != 0 && !isOurCall(&I);
      if (HasLine)
        Where = I.getDebugLoc();
      if (HasLine || I.isTerminator())
        Record.addInstructions(Where, std::exchange(Quarters, 0));
    });
  }
}

/// The machine code's counts were recorded as empty sums, one for each block.
/// This fills those sums in.
void defineCounts(Function &F, const BlockCounts &Counts,
                  const FunctionFlow &Flow, const FlowPlan &Plan,
                  ExpressionTable &Expressions) {
  for (BasicBlock &Block : F)
    if (auto Count = Counts.find(&Block); Count != Counts.end())
      Flow.forEachInstruction(Block, [&](Instruction &I, auto Segment) {
        if (Segment && &I == &Block.front())
          Expressions.add(Count->second, Plan.Flow[*Segment]);
      });
}

void recordCalls(Function &F, const FunctionFlow &Flow, const FlowPlan &Plan,
                 Instrumentation &Work) {
  bool IsOptimised = isOptimised(F, Work);
  for (BasicBlock &Block : F)
    Flow.forEachInstruction(Block, [&](Instruction &I, auto Segment) {
      std::string Callee = outgoingCallee(I, IsOptimised);
      if (!Segment || Callee.empty())
        return;
      OutgoingCall Call{{}, Callee, Plan.Flow[*Segment]};
      recordSize(I, Call, Work.Wanted.Detail, Work.Expressions);
      Work.Costs->Record.addCall(I.getDebugLoc(), Call);
    });
}

void recordCosts(Function &F, const FunctionFlow &Flow, const FlowPlan &Plan,
                 Instrumentation &Work) {
  auto &[Record, Compiled] = *Work.Costs;
  Record.beginFunction(F);
  if (auto Found = Compiled.find(&F); Found != Compiled.end())
    defineCounts(F, Found->second, Flow, Plan, Work.Expressions);
  else
    recordEstimate(F, Flow, Plan, Work);
  recordCalls(F, Flow, Plan, Work);
}

} // namespace

void beginCosts(Module &M, FunctionAnalysisManager &Analyses,
                Instrumentation &Work) {
  const Options &Wanted = Work.Wanted;
  bool IsOptimised = Wanted.Optimisation.SpeedLevel != 0;
  // Flags have no amounts. And when each mark has a counter that all its copies
  // share, nothing tells how often a copy in optimised code ran.
  if (Wanted.Kind != CounterKind::Count ||
      (IsOptimised && Wanted.Where == Placement::EveryEdge))
    return;
  Work.Costs = std::make_shared<CostsInProgress>();
  auto WillBeMarked = [](const Function &F) {
    return isUntreated(F) && !F.isPresplitCoroutine();
  };
  if (Wanted.Detail && !IsOptimised)
    Work.Costs->Compiled =
        countInPlainCopy(M, WillBeMarked, Analyses, Work, Work.Costs->Record);
}

void recordMarkedCosts(Function &F, const FunctionFlow &Flow,
                       const FlowPlan &Plan, Instrumentation &Work) {
  if (!Work.Costs)
    return;
  Work.Costs->Record.addSourceFunction(F);
  if (!isOptimised(F, Work))
    recordCosts(F, Flow, Plan, Work);
}

void prepareCosts(Module &M, FunctionAnalysisManager &Analyses,
                  Instrumentation &Work) {
  if (!Work.Costs || !Work.Wanted.Detail ||
      Work.Wanted.Optimisation.SpeedLevel == 0)
    return;
  auto WillHaveFlow = [&](const Function &F) {
    return isOptimised(F, Work) && !F.isPresplitCoroutine() && hasMarks(F);
  };
  Work.Costs->Compiled =
      countInPlainCopy(M, WillHaveFlow, Analyses, Work, Work.Costs->Record);

  // A branch that the optimiser added may have no counter, so its split is a
  // guess. That will do for instructions, but calls are shown as exact counts.
  for (Function &F : M)
    if (Work.Costs->Compiled.contains(&F))
      for (Instruction &I : instructions(F))
        if (!outgoingCallee(I, /*IsOptimised=*/true).empty())
          insertMark({Work.Expressions.open()}, &I);
}

void requestCostCounts(Function &F, FunctionFlow &Flow,
                       const Instrumentation &Work) {
  if (!Work.Costs || !Work.Costs->Compiled.contains(&F))
    return;
  for (BasicBlock &Block : F)
    Flow.forEachInstruction(Block, [&](Instruction &I, auto Segment) {
      if (!Segment || &I != &Block.front())
        return;
      FlowGraph::Edge &Edge = Flow.Graph.Edges[*Segment];
      Edge.Needed |= Edge.Cost != FlowGraph::Unmeasurable;
    });
}

void recordPlacedCosts(Function &F, const FunctionFlow &Flow,
                       const FlowPlan &Plan, Instrumentation &Work) {
  if (Work.Costs && isOptimised(F, Work))
    recordCosts(F, Flow, Plan, Work);
}

void describeCosts(Instrumentation &Work, ModuleDescription &Module) {
  if (Work.Costs)
    Work.Costs->Record.describe(Work, Module);
}

} // namespace profcc
