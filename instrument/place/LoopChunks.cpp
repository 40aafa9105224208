#include "instrument/place/LoopChunks.h"

#include "instrument/cost/CountingCode.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace profcc {
namespace {

/// Makes each chunk go on with the values that the chunk before it left.
void carryValues(const CountedLoop &Whole, const CountedLoop &Chunk) {
  IRBuilder<> Builder(Chunk.Preheader);
  for (PHINode &Phi : Whole.Header->phis()) {
    int FromOutside = Phi.getBasicBlockIndex(Whole.Preheader);
    PHINode *Start = Builder.CreatePHI(Phi.getType(), 2, Phi.getName());
    Start->addIncoming(Phi.getIncomingValue(FromOutside), Whole.Preheader);
    Start->addIncoming(Phi.getIncomingValueForBlock(Whole.Latch), Chunk.Exit);
    Phi.setIncomingBlock(FromOutside, Chunk.Preheader);
    Phi.setIncomingValue(FromOutside, Start);
  }
}

/// Replaces the loop's own test with one that ends it after Chunk.Repeats.
void endAfterRepeats(const CountedLoop &Chunk) {
  IRBuilder<> Builder(&Chunk.Header->front());
  PHINode *Index = Builder.CreatePHI(Builder.getInt64Ty(), 2, "chunk.index");
  auto *Branch = cast<BranchInst>(Chunk.Latch->getTerminator());
  Builder.SetInsertPoint(Branch);
  Value *Next = Builder.CreateAdd(Index, Builder.getInt64(1), "",
                                  /*HasNUW=*/true, /*HasNSW=*/true);
  Index->addIncoming(Builder.getInt64(0), Chunk.Preheader);
  Index->addIncoming(Next, Chunk.Latch);

  Value *Size = IRBuilder<>(Chunk.Preheader->getTerminator())
                    .CreateNUWAdd(Chunk.Repeats, Builder.getInt64(1));
  bool RepeatsIfTrue = Branch->getSuccessor(0) == Chunk.Header;
  Branch->setCondition(RepeatsIfTrue ? Builder.CreateICmpNE(Next, Size)
                                     : Builder.CreateICmpEQ(Next, Size));
  Branch->setSuccessor(RepeatsIfTrue ? 1 : 0, Chunk.Exit);
}

/// Puts an empty block on the edge between two blocks.
BasicBlock *addBlockBetween(BasicBlock *From, BasicBlock *To) {
  auto *Between = BasicBlock::Create(To->getContext(), "", To->getParent(), To);
  BranchInst::Create(To, Between);
  From->getTerminator()->replaceSuccessorWith(To, Between);
  To->replacePhiUsesWith(From, Between);
  return Between;
}

/// Spares a rarely used copy the code that unrolling would add.
void forbidUnrolling(Instruction &Latch) {
  LLVMContext &Context = Latch.getContext();
  MDNode *Hint = MDNode::get(
      Context, MDString::get(Context, "llvm.loop.unroll.runtime.disable"));
  Latch.setMetadata(
      LLVMContext::MD_loop,
      makePostTransformationMetadata(
          Context, Latch.getMetadata(LLVMContext::MD_loop), {}, Hint));
}

} // namespace

CountedLoop splitIntoChunks(const CountedLoop &Whole, unsigned Size) {
  assert(Size != 0 && "a chunk has at least one iteration");
  LLVMContext &Context = Whole.Header->getContext();
  Function *F = Whole.Header->getParent();
  CountedLoop Chunk = Whole;
  Chunk.Preheader = BasicBlock::Create(Context, "chunk.start", F, Whole.Header);
  Chunk.Exit = BasicBlock::Create(Context, "chunk.end", F, Whole.Exit);
  Whole.Preheader->getTerminator()->replaceSuccessorWith(Whole.Header,
                                                         Chunk.Preheader);
  Whole.Exit->replacePhiUsesWith(Whole.Latch, Chunk.Exit);
  carryValues(Whole, Chunk);

  IRBuilder<> Builder(Chunk.Preheader);
  Builder.SetCurrentDebugLocation(Whole.Latch->getTerminator()->getDebugLoc());
  PHINode *Left = Builder.CreatePHI(Builder.getInt64Ty(), 2, "chunk.left");
  Chunk.Repeats = Builder.CreateBinaryIntrinsic(Intrinsic::umin, Left,
                                                Builder.getInt64(Size - 1));
  Builder.CreateBr(Whole.Header);

  Builder.SetInsertPoint(Chunk.Exit);
  Left->addIncoming(Whole.Repeats, Whole.Preheader);
  Left->addIncoming(Builder.CreateSub(Left, Builder.getInt64(Size)),
                    Chunk.Exit);
  Builder.CreateCondBr(Builder.CreateICmpULT(Left, Builder.getInt64(Size)),
                       Whole.Exit, Chunk.Preheader,
                       MDBuilder(Context).createLikelyBranchWeights());
  endAfterRepeats(Chunk);
  return Chunk;
}

CountedLoop copyForLongRuns(CountedLoop &Original,
                            ArrayRef<BasicBlock *> Blocks, unsigned Size,
                            ArrayRef<Instruction **> Tracked) {
  BasicBlock *Before = Original.Preheader, *After = Original.Exit;
  Original.Preheader = addBlockBetween(Before, Original.Header);
  Original.Exit = addBlockBetween(Original.Latch, After);

  ValueToValueMapTy Copies;
  SmallVector<BasicBlock *> NewBlocks;
  auto Copy = [&](BasicBlock *Block) {
    Copies[Block] = NewBlocks.emplace_back(
        CloneBasicBlock(Block, Copies, ".long", Block->getParent()));
  };
  Copy(Original.Preheader);
  for_each(Blocks, Copy);
  Copy(Original.Exit);
  remapInstructionsInBlocks(NewBlocks, Copies);
  CountedLoop Long{NewBlocks.front(), cast<BasicBlock>(Copies[Original.Header]),
                   cast<BasicBlock>(Copies[Original.Latch]), NewBlocks.back(),
                   Original.Repeats};
  for (PHINode &Phi : After->phis()) {
    Value *Result = Phi.getIncomingValueForBlock(Original.Exit);
    Value *Copied = Copies.lookup(Result);
    Phi.addIncoming(Copied ? Copied : Result, Long.Exit);
  }
  for (Instruction **I : Tracked)
    *I = cast<Instruction>(Copies[*I]);
  forbidUnrolling(*Long.Latch->getTerminator());

  Instruction *Jump = Before->getTerminator();
  IRBuilder<> Builder(Jump);
  Builder.SetCurrentDebugLocation(countingLocation(*Jump));
  Builder.CreateCondBr(
      Builder.CreateICmpULT(Original.Repeats, Builder.getInt64(Size)),
      Original.Preheader, Long.Preheader,
      MDBuilder(Jump->getContext()).createBranchWeights(15, 1));
  Jump->eraseFromParent();
  return Long;
}

} // namespace profcc
