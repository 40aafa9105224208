// A machine block says which IR block it came from, but late passes copy short
// blocks into their predecessors, after which the original runs less often. To
// notice that, the instructions of each known block are tagged just before
// those passes. A block whose tags were not copied has kept its count.

#include "instrument/cost/MachineCode.h"

#include "instrument/cost/PartialFlow.h"
#include "instrument/ir/Debug.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/CodeGen/MachineBranchProbabilityInfo.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Format.h"
#include "llvm/Target/TargetLoweringObjectFile.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

#define DEBUG_TYPE "profcc-cost"

namespace profcc {
namespace {

#if LLVM_VERSION_MAJOR >= 22
using BackEnd = TargetMachine;
#else
using BackEnd = LLVMTargetMachine;
#endif

/// The count that each tag of the current function stands for.
using TagCounts = DenseMap<const MDNode *, WeightedSum>;

/// Tags ride in an instruction's list of PC sections, which is copied with it,
/// and which nothing reads before the code is written out.
void addTags(MachineFunction &Code, const KnownBlocks &Known, TagCounts &Tags) {
  Tags.clear();
  // A call that became a jump no longer goes on to the block that returns.
  bool HasTailCalls = Code.getFrameInfo().hasTailCall();
  SmallPtrSet<const BasicBlock *, 16> Seen;
  for (MachineBasicBlock &Block : Code) {
    // Of the machine blocks for one IR block, the first is the way in.
    const BasicBlock *Source = Block.getBasicBlock();
    auto Found = Source ? Known.find(Source) : Known.end();
    if (Found == Known.end() || !Seen.insert(Source).second ||
        (HasTailCalls && Source->hasNPredecessorsOrMore(1) &&
         isa<ReturnInst>(Source->getTerminator()) &&
         none_of(*Source, IsaPred<CallBase>)))
      continue;
    MDNode *Tag = MDNode::getDistinct(Source->getContext(), {});
    Tags[Tag] = Found->second.Count;
    for (MachineInstr &I : Block)
      if (!I.isMetaInstruction() && !I.isBranch())
        I.setPCSections(Code, Tag);
  }
}

unsigned instructionsIn(const MachineInstr &I) {
  if (!I.isInlineAsm())
    return I.isMetaInstruction() ? 0 : 1;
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
         I.getDebugLoc().getLine() != 0;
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
  FunctionCounter(const MachineFunction &Code, CostRecord &Record)
      : Code(Code), Record(Record), Flow(Code.size()) {
    for (const MachineBasicBlock *Block : ReversePostOrderTraversal(&Code))
      Numbers.insert({Block, Numbers.size()});
  }

  void run(const TagCounts &Tags, const KnownBlocks &Known) {
    addJumps();
    setKnownCounts(Tags);
    // Late passes replace instructions, and in a short block no tag may be
    // left.
    if (auto Entry = Known.find(&Code.getFunction().getEntryBlock());
        Entry != Known.end() && Code.front().pred_empty())
      Flow.setCount(0, Entry->second.Count);
    Flow.complete();
    Record.beginFunction(Code.getFunction());
    for (const MachineBasicBlock &Block : Code)
      if (Numbers.contains(&Block))
        record(Block);
  }

private:
  /// Exceptions are too rare to matter to the block that they leave.
  void addJumps() {
    MachineBranchProbabilityInfo Guesses;
    for (const MachineBasicBlock &From : Code) {
      if (!Numbers.contains(&From))
        continue;
      for (auto To = From.succ_begin(); To != From.succ_end(); ++To) {
        BranchProbability P = Guesses.getEdgeProbability(&From, To);
        if (!(*To)->isEHPad())
          Flow.addJump(Numbers[&From], Numbers[*To],
                       1.0 * P.getNumerator() / P.getDenominator());
      }
    }
  }

  void setKnownCounts(const TagCounts &Tags) {
    // Null for a tag that is in several blocks.
    DenseMap<const MDNode *, const MachineBasicBlock *> Homes;
    for (const MachineBasicBlock &Block : Code)
      for (const MachineInstr &I : Block)
        if (auto &Home =
                Homes.try_emplace(I.getPCSections(), &Block).first->second;
            Home != &Block)
          Home = nullptr;
    for (const MachineBasicBlock &Block : Code) {
      auto Own = find_if(Block, [&](const MachineInstr &I) {
        return Tags.contains(I.getPCSections()) && Homes[I.getPCSections()];
      });
      if (Own != Block.end() && Numbers.contains(&Block))
        Flow.setCount(Numbers[&Block], Tags.at(Own->getPCSections()));
    }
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
      Instructions += instructionsIn(*Rest.begin());
    bool Leaves = any_of(Block, leavesFunction);
    for (const MachineBasicBlock *From : Block.predecessors()) {
      if (!Numbers.contains(From))
        continue;
      Record.beginStretch(Flow.countOf(Numbers[From], Numbers[&Block]));
      const DILocation *Where = lastLineOf(*From);
      Record.addInstructions(Leaves ? outermost(Where) : Where,
                             Instructions * InstructionShare::One);
    }
    return Rest;
  }

  void record(const MachineBasicBlock &Block) {
    auto Rest = recordByPredecessor(Block);
    unsigned Number = Numbers[&Block];
    WeightedSum Executions = Flow.countOf(Number);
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
        Executions.add(Flow.countOf(Number, Numbers[Left]), -1);
        Record.beginStretch(Executions);
      }
      Left = targetOf(I);
      Record.addInstructions(!hasLine(I) && leavesFunction(I) ? outermost(Where)
                                                              : Where,
                             instructionsIn(I) * InstructionShare::One);
    }

    // The padding in front of a loop is one no-op, as a rule.
    const MachineBasicBlock *Next = Block.getNextNode();
    if (Next && Next->getAlignment() > 1 && Block.isSuccessor(Next)) {
      Record.beginStretch(Flow.countOf(Number, Numbers[Next]));
      Record.addInstructions(Where, InstructionShare::One);
    }
  }

  const MachineFunction &Code;
  CostRecord &Record;
  PartialFlow Flow;
  /// Of the blocks that can be reached.
  DenseMap<const MachineBasicBlock *, unsigned> Numbers;
};

/// A pass that calls a function. Each instance of the template is a pass of its
/// own to the pass manager.
template <typename Visitor> class VisitingPass : public MachineFunctionPass {
public:
  explicit VisitingPass(Visitor Visit)
      : MachineFunctionPass(ID), Visit(Visit) {}

  StringRef getPassName() const override { return "profcc-cost"; }
  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }
  bool runOnMachineFunction(MachineFunction &Code) override {
    Visit(Code);
    return false;
  }

private:
  static inline char ID = 0;
  Visitor Visit;
};

} // namespace

void countMachineCode(Module &Copy, TargetMachine &Machine,
                      const KnownBlocks &Known, CostRecord &Record) {
  auto &Target = static_cast<BackEnd &>(Machine);
  legacy::PassManager Passes;
  Passes.add(new TargetLibraryInfoWrapperPass(Target.getTargetTriple()));
  Passes.add(
      createTargetTransformInfoWrapperPass(Target.getTargetIRAnalysis()));
  TargetPassConfig *Config = Target.createPassConfig(Passes);
  Passes.add(Config);
  auto *Functions = new MachineModuleInfoWrapperPass(&Target);
  Passes.add(Functions);
  Target.getObjFileLowering()->Initialize(Functions->getMMI().getContext(),
                                          Target);

  TagCounts Tags;
  Config->setDisableVerify(true);
  // Merging the like ends of two blocks would hide which of them ran, and
  // changes what runs by a jump at most.
  Config->setEnableTailMerge(false);
  Config->insertPass(&PrologEpilogCodeInserterID,
                     new VisitingPass([&](MachineFunction &Code) {
                       addTags(Code, Known, Tags);
                     }));
  Config->addISelPasses();
  Config->addMachinePasses();
  Config->setInitialized();
  Passes.add(new VisitingPass([&](MachineFunction &Code) {
    if (!Tags.empty())
      FunctionCounter(Code, Record).run(Tags, Known);
  }));
  Passes.add(createFreeMachineFunctionPass());
  Passes.run(Copy);
}

} // namespace profcc
