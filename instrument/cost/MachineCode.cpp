#include "instrument/cost/MachineCode.h"

#include "instrument/cost/CountingCode.h"
#include "instrument/cost/PartialFlow.h"
#include "instrument/ir/Debug.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/LiveRegUnits.h"
#include "llvm/CodeGen/MachineBranchProbabilityInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/Support/Format.h"

using namespace llvm;

#define DEBUG_TYPE "profcc-cost"

namespace profcc {
namespace {

/// Taking down the frame borrows the location of the instruction before it.
bool isProgramCode(const MachineInstr &I) {
  return !I.isMetaInstruction() &&
         (!isCountingCode(I.getDebugLoc()) || I.isReturn() ||
          I.getFlag(MachineInstr::FrameDestroy));
}

/// Whether the block is there only to hold an update, and the jump on from it.
bool onlyCounts(const MachineBasicBlock &Block) {
  auto Counts = [](const MachineInstr &I) {
    return isCountingCode(I.getDebugLoc());
  };
  return any_of(Block, Counts) && all_of(Block, [](const MachineInstr &I) {
           return !isProgramCode(I) || I.isUnconditionalBranch();
         });
}

unsigned instructionsIn(const MachineInstr &I) {
  if (!I.isInlineAsm())
    return 1;
  SmallVector<StringRef> Statements;
  SplitString(I.getOperand(InlineAsm::MIOp_AsmString).getSymbolName(),
              Statements, "\n;");
  return count_if(Statements, [](StringRef Text) {
    Text = Text.trim();
    return !Text.empty() && isAlpha(Text.front()) && !Text.ends_with(":");
  });
}

const MachineBasicBlock *targetOf(const MachineInstr &I) {
  if (I.isBranch())
    for (const MachineOperand &Operand : I.operands())
      if (Operand.isMBB())
        return Operand.getMBB();
  return nullptr;
}

bool hasLine(const MachineInstr &I) {
  return !I.isMetaInstruction() && I.getDebugLoc() &&
         I.getDebugLoc().getLine() != 0 && !isCountingCode(I.getDebugLoc());
}

/// Null in the entry, which sets up the frame for the whole function.
const DILocation *firstLineOf(const MachineBasicBlock &Block) {
  auto First = find_if(Block, hasLine);
  return First == Block.end() || Block.isEntryBlock()
             ? nullptr
             : First->getDebugLoc().get();
}

const DILocation *lastLineOf(const MachineBasicBlock &Block) {
  for (const MachineInstr &I : reverse(Block))
    if (hasLine(I))
      return I.getDebugLoc();
  return nullptr;
}

/// The line of the function itself that Where is, or was inlined into.
const DILocation *outermost(const DILocation *Where) {
  while (Where && Where->getInlinedAt())
    Where = Where->getInlinedAt();
  return Where;
}

/// An inlined function has no frame to take down, so it is not charged for
/// these.
bool leavesFunction(const MachineInstr &I) {
  return I.isReturn() || I.getFlag(MachineInstr::FrameDestroy);
}

void trace(const MachineBasicBlock &Block, const WeightedSum &Executions) {
  dbgs() << Block.getParent()->getName() << " runs this block 0";
  for (auto [Id, Weight] : Executions.Parts)
    dbgs() << format(" %+g*e%u", Weight, Id);
  dbgs() << " times:\n" << Block;
}

class FunctionCounter {
public:
  FunctionCounter(const MachineFunction &Code, bool IsOptimised,
                  ExpressionTable &Expressions, CostRecord &Record)
      : Code(Code), IsOptimised(IsOptimised), Record(Record),
        Numbers(Code.getNumBlockIDs(), Unreachable), Order(numberBlocks()),
        Flow(Order.size(), Expressions) {}

  void run(const KnownCounts &Known) {
    addJumps();
    if (Known.Entries && Code.front().pred_empty())
      Flow.addEquation({{0}}, WeightedSum(*Known.Entries));
    addAnchors(Known);
    Flow.propagate();
    addBlocks(Known);
    Flow.complete();
    Record.beginFunction(Code.getFunction());
    for (const MachineBasicBlock &Block : Code)
      if (numberOf(Block) != Unreachable && !onlyCounts(Block))
        record(Block);
  }

private:
  static constexpr unsigned Unreachable = UINT_MAX;

  std::vector<const MachineBasicBlock *> numberBlocks() {
    ReversePostOrderTraversal Traversal(&Code);
    std::vector<const MachineBasicBlock *> Blocks(Traversal.begin(),
                                                  Traversal.end());
    for (auto [Number, Block] : enumerate(Blocks))
      Numbers[Block->getNumber()] = Number;
    return Blocks;
  }

  unsigned numberOf(const MachineBasicBlock &Block) const {
    return Numbers[Block.getNumber()];
  }

  WeightedSum countOf(const MachineBasicBlock &From,
                      const MachineBasicBlock &To) const {
    return Flow.countOf(numberOf(From), numberOf(To));
  }

  /// Exceptions are too rare to matter to the block that they leave.
  void addJumps() {
    MachineBranchProbabilityInfo Guesses;
    for (auto [Number, From] : enumerate(Order))
      for (auto To = From->succ_begin(); To != From->succ_end(); ++To) {
        BranchProbability P = Guesses.getEdgeProbability(From, To);
        double Guess = 1.0 * P.getNumerator() / P.getDenominator();
        // The rare way out of a test of ours leads to more code of ours, such
        // as that which splits a long loop into chunks.
        constexpr double Rare = 0.1;
        if (Guess < Rare && From->getFirstTerminator() != From->end() &&
            isCountingCode(From->getFirstTerminator()->getDebugLoc()))
          Guess = 0;
        if (!(*To)->isEHPad())
          Flow.addJump(Number, numberOf(**To), Guess);
      }
  }

  void addAnchors(const KnownCounts &Known) {
    // A tag is in several blocks if the back end has copied its instruction.
    DenseMap<const DILocation *, SmallVector<unsigned, 1>> Homes;
    for (auto [Number, Block] : enumerate(Order))
      for (const MachineInstr &I : *Block)
        if (const DILocation *Tag = I.getDebugLoc();
            Tag && Tag->isDistinct() &&
            (I.isCall() || I.isInlineAsm() || I.mayStore()) &&
            !is_contained(Homes[Tag], Number))
          Homes[Tag].push_back(Number);

    for (const auto &[Tags, Total] : Known.OfAnchors) {
      SmallVector<PartialFlow::Member> Members;
      bool IsWhole = true;
      for (auto [Tag, Weight] : Tags) {
        IsWhole &= Homes.contains(Tag);
        for (unsigned Number : Homes.lookup(Tag))
          Members.push_back({Number, Weight});
      }
      // Two calls that the back end has merged lose their tags.
      if (IsWhole)
        Flow.addEquation(Members, Total);
    }
  }

  void addBlocks(const KnownCounts &Known) {
    if (Known.OfBlocks.empty())
      return;
    // Of the machine blocks for one block of the IR, the first is the way in.
    DenseMap<const Value *, unsigned> Starts;
    for (auto [Number, Block] : enumerate(Order))
      if (const BasicBlock *Source = Block->getBasicBlock())
        Starts.try_emplace(Source, Number);

    for (const auto &[Header, Trips] : Known.FixedTrips)
      if (Starts.contains(Header))
        Flow.setTrips(Starts[Header], Trips);
    for (const auto &[Blocks, Total] : Known.OfBlocks) {
      SmallVector<PartialFlow::Member> Members;
      for (const auto &[Block, Weight] : Blocks)
        if (Starts.contains(Block))
          Members.push_back({Starts[Block], Weight});
      Flow.addEquation(Members, Total);
    }
  }

  void charge(const DILocation *Where, unsigned Instructions) {
    if (IsOptimised || !Where || !Where->getInlinedAt())
      Record.addInstructions(Where, Instructions * InstructionShare::One);
  }

  /// A block without a line, such as the return that several `return`
  /// statements share, is charged each time to the line that led there. Returns
  /// the instructions that are left: those from the first jump on.
  auto recordByPredecessor(const MachineBasicBlock &Block) {
    auto Rest = make_range(Block.begin(), Block.end());
    if (Block.isEntryBlock() || Block.isEHPad() || any_of(Block, hasLine))
      return Rest;
    unsigned Instructions = 0;
    for (; !Rest.empty() && !targetOf(*Rest.begin()); Rest = drop_begin(Rest))
      if (isProgramCode(*Rest.begin()))
        Instructions += instructionsIn(*Rest.begin());
    bool Leaves = any_of(Block, leavesFunction);
    for (const MachineBasicBlock *From : Block.predecessors()) {
      if (numberOf(*From) == Unreachable)
        continue;
      Record.beginStretch(countOf(*From, Block));
      const DILocation *Where = lastLineOf(*From);
      charge(Leaves ? outermost(Where) : Where, Instructions);
    }
    return Rest;
  }

  void record(const MachineBasicBlock &Block) {
    auto Rest = recordByPredecessor(Block);
    WeightedSum Executions = Flow.countOf(numberOf(Block));
    PROFCC_DEBUG(trace(Block, Executions));
    Record.beginStretch(Executions);
    // An instruction without a line, such as a spill, goes with the one before.
    const DILocation *Where = firstLineOf(Block);
    const MachineBasicBlock *Left = nullptr;
    for (const MachineInstr &I : Rest) {
      if (I.isMetaInstruction())
        continue;
      if (hasLine(I))
        Where = I.getDebugLoc();
      // What follows a conditional jump runs only if that is not taken.
      if (Left && Left != targetOf(I)) {
        Executions.add(countOf(Block, *Left), -1);
        Record.beginStretch(Executions);
      }
      Left = targetOf(I);
      if (isProgramCode(I))
        charge(!hasLine(I) && leavesFunction(I) ? outermost(Where) : Where,
               instructionsIn(I));
    }

    // The padding in front of a loop is one no-op, as a rule.
    const MachineBasicBlock *Next = Block.getNextNode();
    if (Next && Next->getAlignment() > 1 && Block.isSuccessor(Next)) {
      Record.beginStretch(countOf(Block, *Next));
      charge(Where, 1);
    }
  }

  const MachineFunction &Code;
  bool IsOptimised;
  CostRecord &Record;
  std::vector<unsigned> Numbers; ///< Positions in Order, by LLVM's numbers.
  std::vector<const MachineBasicBlock *> Order;
  PartialFlow Flow;
};

} // namespace

void countMachineCode(const MachineFunction &Code, const KnownCounts &Known,
                      bool IsOptimised, ExpressionTable &Expressions,
                      CostRecord &Record) {
  FunctionCounter(Code, IsOptimised, Expressions, Record).run(Known);
}

void flagHelpersOfCounting(MachineFunction &Code) {
  const MachineRegisterInfo &Registers = Code.getRegInfo();
  LiveRegUnits Needed(*Registers.getTargetRegisterInfo());
  auto IsUnneeded = [&](const MachineInstr &I) {
    auto Results = I.all_defs();
    return !I.mayStore() && !I.isCall() && !I.isTerminator() &&
           !I.hasOrderedMemoryRef() && !I.hasUnmodeledSideEffects() &&
           !I.isInlineAsm() && !Results.empty() &&
           all_of(Results, [&](const MachineOperand &Result) {
             return !Registers.isReserved(Result.getReg()) &&
                    Needed.available(Result.getReg());
           });
  };
  for (MachineBasicBlock &Block : Code) {
    if (!Registers.tracksLiveness() ||
        none_of(Block, [](const MachineInstr &I) {
          return isCountingCode(I.getDebugLoc());
        }))
      continue;
    Needed.clear();
    Needed.addLiveOuts(Block);
    for (MachineInstr &I : reverse(Block)) {
      if (I.isDebugInstr())
        continue;
      bool Counts = isCountingCode(I.getDebugLoc());
      if (!Counts && !I.isMetaInstruction() && IsUnneeded(I))
        I.setDebugLoc(countingLocation(I.getDebugLoc(), Code.getFunction()));
      else if (!Counts || I.isTerminator() ||
               (!I.isInlineAsm() && !IsUnneeded(I)))
        Needed.stepBackward(I);
    }
  }
}

void dropMadeUpLocations(MachineFunction &Code) {
  for (MachineBasicBlock &Block : Code)
    for (MachineInstr &I : Block)
      if (isCountingCode(I.getDebugLoc()) && I.getDebugLoc().getLine() == 0 &&
          !I.isMetaInstruction())
        I.setDebugLoc(DebugLoc());
}

} // namespace profcc
