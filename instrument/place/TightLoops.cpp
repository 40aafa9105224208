#include "instrument/place/TightLoops.h"

#include "instrument/analysis/LoopShapes.h"
#include "instrument/analysis/Stops.h"
#include "instrument/ir/Debug.h"
#include "instrument/ir/Marks.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;

#define DEBUG_TYPE "profcc-place"

ALWAYS_ENABLED_STATISTIC(NumUnrolled, "Tight loops that were unrolled");

namespace profcc {
namespace {

constexpr unsigned Copies = 4;
/// A loop of more instructions takes about as long as the addition to memory.
constexpr unsigned TightLoop = 7;

/// A loop that steps through memory. One that follows pointers waits for each
/// load anyway.
bool hasIndex(const Loop &L, ScalarEvolution &Evolution) {
  return any_of(L.getHeader()->phis(), [&](PHINode &Phi) {
    return Evolution.isSCEVable(Phi.getType()) &&
           isa<SCEVAddRecExpr>(Evolution.getSCEV(&Phi));
  });
}

bool isWorthUnrolling(Loop &L, ScalarEvolution &Evolution) {
  auto Prevents = [](const Instruction &I) {
    std::optional<Mark> Here = asMark(I);
    return Here ? Here->Condition != nullptr : mayBeStop(I);
  };
  if (!L.isInnermost() || !L.isLoopSimplifyForm() || sizeOf(L) > TightLoop ||
      hasUnrollTransformation(&L) != TM_Unspecified ||
      any_of(L.blocks(),
             [&](BasicBlock *Block) { return any_of(*Block, Prevents); }))
    return false;
  bool IsCounted =
      L.getExitingBlock() && Evolution.hasLoopInvariantBackedgeTakenCount(&L);
  return !IsCounted && hasIndex(L, Evolution) &&
         getLoopEstimatedTripCount(&L).value_or(Copies) >= Copies;
}

} // namespace

void unrollTightLoops(Function &F, FunctionAnalysisManager &Analyses) {
  if (F.size() == 1 || F.hasOptSize())
    return;
  LoopInfo &Loops = Analyses.getResult<LoopAnalysis>(F);
  if (Loops.empty())
    return;
  auto &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  auto &Dominators = Analyses.getResult<DominatorTreeAnalysis>(F);
  bool Changed = false;
  for (Loop *L : Loops.getLoopsInPreorder()) {
    if (!isWorthUnrolling(*L, Evolution))
      continue;
    formLCSSARecursively(*L->getOutermostLoop(), Dominators, &Loops,
                         &Evolution);
    UnrollLoopOptions Plainly{};
    Plainly.Count = Copies;
    UnrollLoop(L, Plainly, &Loops, &Evolution, &Dominators,
               &Analyses.getResult<AssumptionAnalysis>(F),
               &Analyses.getResult<TargetIRAnalysis>(F), /*ORE=*/nullptr,
               /*PreserveLCSSA=*/true);
    ++NumUnrolled;
    Changed = true;
  }
  if (Changed)
    Analyses.invalidate(F, PreservedAnalyses::none());
}

} // namespace profcc
