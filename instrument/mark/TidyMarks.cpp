// Keeps marks from changing what the optimiser makes of the program.
//
// A side effect in an arm of a short branch keeps it from becoming a select,
// which costs mispredictions and changes what gets inlined. So such a mark
// moves in front of the branch and takes the condition along. If the branch is
// still there when counters are placed, the mark goes back.
//
// Inlining leaves long runs of marks, which would exhaust the optimiser's
// look-back limits. A run becomes one mark.

#include "instrument/analysis/Stops.h"
#include "instrument/ir/Debug.h"
#include "instrument/ir/Marks.h"
#include "instrument/ir/Stages.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ProfDataUtils.h"

using namespace llvm;

#define DEBUG_TYPE "profcc-tidy"

ALWAYS_ENABLED_STATISTIC(NumHoisted, "Marks moved out of a short arm");
ALWAYS_ENABLED_STATISTIC(NumJoined, "Marks joined with others");

namespace profcc {
namespace {

/// Longer arms stay branches whatever we do.
constexpr unsigned LongestArm = 6;

using Run = SmallVector<Instruction *, 4>;

/// The marks of an arm, or nothing if the arm is to stay a branch. It stays one
/// if a mark in it has a condition already, since counting nested selects costs
/// more than the outer branch does.
std::optional<Run> marksOfShortArm(BasicBlock &Block) {
  Run Marks;
  unsigned Length = 0;
  for (Instruction &I : make_range(Block.begin(), std::prev(Block.end()))) {
    std::optional<Mark> Here = asMark(I);
    if (Here ? Here->Condition != nullptr
             : mayBeStop(I) || ++Length > LongestArm)
      return std::nullopt;
    if (Here)
      Marks.push_back(&I);
  }
  return Marks;
}

void hoist(const Run &Marks, BranchInst &Branch, bool When) {
  NumHoisted += Marks.size();
  for (Instruction *I : Marks) {
    insertMark({asMark(*I)->Counts, Branch.getCondition(), When}, &Branch);
    I->eraseFromParent();
  }
}

/// Such a branch is predicted well, and counting its rare arm is nearly free.
bool isLopsided(const BranchInst &Branch) {
  constexpr unsigned Odds = 30;
  std::uint64_t True = 0, False = 0;
  return extractBranchWeights(Branch, True, False) &&
         std::min(True, False) * Odds < True + False;
}

/// Empties the arms of an `if` or an `if`-`else` of their marks.
bool hoistMarks(BasicBlock &Block) {
  auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
  if (!Branch || !Branch->isConditional() || isLopsided(*Branch))
    return false;
  auto JoinOf = [&](BasicBlock *Next) {
    BasicBlock *After = Next->getSingleSuccessor();
    bool IsArm = After && Next->getSinglePredecessor() == &Block &&
                 isa<BranchInst>(Next->getTerminator());
    return IsArm ? After : Next;
  };
  BasicBlock *True = Branch->getSuccessor(0), *False = Branch->getSuccessor(1);
  BasicBlock *Join = JoinOf(True) == False ? False : JoinOf(False);
  if (True == False || (Join != True && Join != JoinOf(True)))
    return false;

  std::optional<Run> Then = True == Join ? Run() : marksOfShortArm(*True);
  std::optional<Run> Else = False == Join ? Run() : marksOfShortArm(*False);
  if (!Then || !Else)
    return false;
  hoist(*Then, *Branch, true);
  hoist(*Else, *Branch, false);
  return !Then->empty() || !Else->empty();
}

/// Joins marks that have one condition, or none, and no stop between them.
class Joiner {
public:
  explicit Joiner(ExpressionTable &Expressions) : Expressions(Expressions) {}

  bool join(BasicBlock &Block) {
    for (Instruction &I : make_early_inc_range(Block)) {
      std::optional<Mark> Here = asMark(I);
      if (Here && Here->Counts == ExpressionTable::Zero) {
        I.eraseFromParent();
        Changed = true;
      } else if (Here) {
        Runs[Here->Condition][Here->When].push_back(&I);
      } else if (I.isTerminator() || mayBeStop(I)) {
        joinRuns();
      }
    }
    return Changed;
  }

private:
  void joinRuns() {
    for (auto &[Condition, Sides] : Runs) {
      auto &[Otherwise, When] = Sides;
      join(Otherwise);
      join(When);
      if (!Otherwise.empty() && !When.empty())
        joinOpposites(When.front(), Otherwise.front());
    }
    Runs.clear();
  }

  void join(Run &Marks) {
    if (Marks.size() < 2)
      return;
    NumJoined += Marks.size();
    Mark Joined = *asMark(*Marks.front());
    Joined.Counts = Expressions.open();
    Expressions.setMarksIn(Joined.Counts, 0);
    Instruction *New = insertMark(Joined, Marks.front());
    for (Instruction *I : Marks)
      replace(I, Joined.Counts);
    Marks = {New};
  }

  /// Replaces marks for "c" and "not c" with marks for "c" and "always", of
  /// which the second is usually free. "Not c" is their difference.
  void joinOpposites(Instruction *When, Instruction *Otherwise) {
    ExpressionId Both = Expressions.open(), One = Expressions.open();
    Expressions.setMarksIn(Both, 0);
    Expressions.setMarksIn(One, 0);
    insertMark({Both}, When);
    insertMark({One, asMark(*When)->Condition}, When);
    Expressions.add(asMark(*Otherwise)->Counts, One, /*Negative=*/true);
    replace(Otherwise, Both);
    replace(When, One);
  }

  void replace(Instruction *Old, ExpressionId New) {
    Expressions.add(asMark(*Old)->Counts, New);
    Expressions.setMarksIn(
        New, SaturatingAdd(Expressions.marksIn(New),
                           Expressions.marksIn(asMark(*Old)->Counts)));
    Old->eraseFromParent();
    Changed = true;
  }

  ExpressionTable &Expressions;
  /// By condition, then by the value for which they count.
  SmallMapVector<Value *, std::array<Run, 2>, 2> Runs;
  bool Changed = false;
};

} // namespace

bool tidyMarks(Function &F, Instrumentation &Work) {
  if (F.isPresplitCoroutine())
    return false;
  bool Changed = false;
  for (BasicBlock &Block : reverse(F)) {
    // Both arms of a select would need a flag, which costs more than a branch.
    if (Work.Wanted.Kind == CounterKind::Count)
      Changed |= hoistMarks(Block);
    Changed |= Joiner(Work.Expressions).join(Block);
  }
  return Changed;
}

} // namespace profcc
