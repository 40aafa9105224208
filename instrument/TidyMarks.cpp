// Keeps marks from changing what the optimiser makes of the program.
//
// A side effect in an arm of a short branch keeps it from becoming a select,
// which costs mispredictions and changes what gets inlined. So such a mark
// moves in front of the branch and takes the condition along. If the branch is
// still there when counters are placed, the mark goes back.
//
// Inlining leaves long runs of marks, which would exhaust the optimiser's
// look-back limits. A run becomes one mark.

#include "instrument/Marks.h"
#include "instrument/Stages.h"
#include "instrument/Stops.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace profcc {
namespace {

/// Longer arms stay branches whatever we do.
constexpr unsigned LongestArm = 6;
/// The optimiser runs no more than this ahead of a branch.
constexpr unsigned LongestSpeculation = 4;

struct Arm {
  SmallVector<Instruction *, 2> Marks;
  SmallVector<Instruction *, LongestArm> Code;
  /// Some mark's condition is computed in the arm, so the code must move too.
  bool NeedsCode = false;
};

std::optional<Arm> shortArm(BasicBlock &Block) {
  Arm Found;
  for (Instruction &I : make_range(Block.begin(), std::prev(Block.end()))) {
    if (std::optional<Mark> Here = asMark(I)) {
      Found.Marks.push_back(&I);
      auto *Condition = dyn_cast_or_null<Instruction>(Here->Condition);
      Found.NeedsCode |= Condition && Condition->getParent() == &Block;
    } else if (mayBeStop(I) || Found.Code.size() == LongestArm) {
      return std::nullopt;
    } else if (!I.isDebugOrPseudoInst()) {
      Found.Code.push_back(&I);
    }
  }
  if (Found.NeedsCode && (Found.Code.size() > LongestSpeculation ||
                          !all_of(Found.Code, [](const Instruction *I) {
                            return isSafeToSpeculativelyExecute(I);
                          })))
    return std::nullopt;
  return Found;
}

void hoist(const Arm &From, BranchInst &Branch, bool When) {
  if (From.NeedsCode)
    for (Instruction *I : From.Code) {
      I->moveBefore(*Branch.getParent(), Branch.getIterator());
      I->dropUBImplyingAttrsAndMetadata();
      I->dropLocation();
    }
  IRBuilder<> Builder(&Branch);
  auto Holds = [&](Value *Condition, bool Wanted) {
    return Wanted ? Condition : Builder.CreateNot(Condition);
  };
  for (Instruction *I : From.Marks) {
    Mark Inner = *asMark(*I), Outer{Inner.Counts, Branch.getCondition(), When};
    if (Inner.Condition)
      Outer = {Inner.Counts,
               Builder.CreateLogicalAnd(Holds(Outer.Condition, When),
                                        Holds(Inner.Condition, Inner.When))};
    insertMark(Outer, &Branch);
    I->eraseFromParent();
  }
}

/// Empties the arms of an `if` or an `if`-`else` of their marks.
bool hoistMarks(BasicBlock &Block) {
  auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
  if (!Branch || !Branch->isConditional())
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

  std::optional<Arm> Then = True == Join ? Arm() : shortArm(*True);
  std::optional<Arm> Else = False == Join ? Arm() : shortArm(*False);
  if (!Then || !Else)
    return false;
  hoist(*Then, *Branch, true);
  hoist(*Else, *Branch, false);
  return !Then->Marks.empty() || !Else->Marks.empty();
}

/// Joins the marks that have one condition and no stop between them.
bool joinMarks(BasicBlock &Block, Ledger &Books) {
  SmallMapVector<std::pair<Value *, unsigned>, SmallVector<Instruction *>, 2>
      Runs;
  bool Changed = false;
  auto JoinRuns = [&] {
    for (auto &[Key, Run] : Runs) {
      if (Run.size() == 1)
        continue;
      Quantity Joined = Books.open();
      insertMark({Joined, Key.first, Key.second != 0}, Run.front());
      for (Instruction *I : Run) {
        Books.add(asMark(*I)->Counts, Joined);
        I->eraseFromParent();
      }
      Changed = true;
    }
    Runs.clear();
  };
  for (Instruction &I : make_early_inc_range(Block)) {
    std::optional<Mark> Here = asMark(I);
    if (Here && Here->Counts == Ledger::Zero) {
      I.eraseFromParent();
      Changed = true;
    } else if (Here) {
      Runs[{Here->Condition, Here->When}].push_back(&I);
    } else if (I.isTerminator() || mayBeStop(I)) {
      JoinRuns();
    }
  }
  return Changed;
}

} // namespace

bool tidyMarks(Function &F, Instrumentation &Work) {
  if (F.isPresplitCoroutine())
    return false;
  bool Changed = false;
  for (BasicBlock &Block : reverse(F)) {
    Changed |= hoistMarks(Block);
    Changed |= joinMarks(Block, Work.Books);
  }
  return Changed;
}

} // namespace profcc
