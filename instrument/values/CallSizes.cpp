#include "instrument/values/CallSizes.h"

#include "instrument/target/Machine.h"
#include "instrument/values/ValueProfile.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

#include <map>
#include <set>

using namespace llvm;

namespace profcc {
namespace {

constexpr std::size_t LongestChain = 6;
/// Where all five functions take their size.
constexpr unsigned SizeOperand = 2;

bool hasVariableSize(const CallInst &Call) {
  const Function *Callee = Call.getCalledFunction();
  bool Compares =
      Callee && Callee->isDeclaration() && Call.arg_size() == 3 &&
      (Callee->getName() == "memcmp" || Callee->getName() == "bcmp");
  if (!Compares && !isa<MemIntrinsic>(Call))
    return false;
  const Value *Size = Call.getArgOperand(SizeOperand);
  return Size->getType()->isIntegerTy(64) && !isa<Constant>(Size);
}

std::vector<CallInst *> callsWithSizes(Module &M) {
  std::vector<CallInst *> Calls;
  for (Function &F : M)
    if (F.getFnAttribute(Treatment).getValueAsString() != Skipped)
      for (Instruction &I : instructions(F))
        if (auto *Call = dyn_cast<CallInst>(&I);
            Call && Call->getDebugLoc() && hasVariableSize(*Call))
          Calls.push_back(Call);
  return Calls;
}

/// It stays the same when the function moves, and with or without -g.
std::uint32_t hashOf(const DILocation &Where) {
  const DISubprogram *Holder = Where.getScope()->getSubprogram();
  return xxh3_64bits((Holder->getName().split('<').first + " " +
                      sys::path::filename(Holder->getFilename()) + " " +
                      Twine(Where.getLine() - Holder->getLine()) + " " +
                      Twine(Where.getColumn()))
                         .str());
}

InlineChain chainOf(const CallInst &Call) {
  InlineChain Chain;
  for (const DILocation *Where = Call.getDebugLoc();
       Where && Chain.size() < LongestChain; Where = Where->getInlinedAt())
    Chain.push_back(hashOf(*Where));
  return Chain;
}

/// For each size up to one more than the largest counted, its counter's index.
GlobalVariable *addIndexTable(Module &M) {
  std::vector<std::uint8_t> Indexes(CountedSizes.back() + 2,
                                    CountedSizes.size());
  for (auto [Index, Size] : enumerate(CountedSizes))
    Indexes[Size] = Index;
  Constant *Bytes = ConstantDataArray::get(M.getContext(), Indexes);
  auto *Table =
      new GlobalVariable(M, Bytes->getType(), /*isConstant=*/true,
                         GlobalValue::PrivateLinkage, Bytes, "profcc.sizes");
  Table->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  return Table;
}

/// Sums the records that agree with Chain the furthest. The builds may have
/// inlined differently, so they need not agree to the end.
SizeCounts bestMatch(const InlineChain &Chain,
                     ArrayRef<const RecordedSizes *> Candidates) {
  SizeCounts Sum{};
  std::ptrdiff_t Best = 0;
  for (const RecordedSizes *Candidate : Candidates) {
    std::ptrdiff_t Agreed =
        std::ranges::mismatch(Chain, Candidate->Where).in1 - Chain.begin();
    if (Agreed > Best)
      Sum = {};
    Best = std::max(Best, Agreed);
    if (Agreed == Best)
      for (auto [Total, Count] : zip_equal(Sum, Candidate->Counts))
        Total = SaturatingAdd(Total, Count);
  }
  return Sum;
}

} // namespace

void allocateSizeCounters(Module &M, Instrumentation &Work) {
  if (!Work.CallSites)
    return;
  std::set<InlineChain> Seen;
  for (const CallInst *Call : callsWithSizes(M))
    if (auto [Chain, IsNew] = Seen.insert(chainOf(*Call)); IsNew)
      Work.CallSites->Sizes.push_back(
          {*Chain, Work.allocateCounters(SizeCounters)});
}

void countSizes(Module &M, CounterFinder Find, Instrumentation &Work) {
  if (!Work.CallSites || Work.CallSites->Sizes.empty())
    return;
  std::map<InlineChain, std::uint32_t> FirstCounters;
  for (const SizeSite &Site : Work.CallSites->Sizes)
    FirstCounters[Site.Where] = Site.FirstCounter;
  GlobalVariable *Indexes = addIndexTable(M);
  for (CallInst *Call : callsWithSizes(M)) {
    IRBuilder<> Builder(Call);
    Value *Size = Builder.CreateBinaryIntrinsic(
        Intrinsic::umin, Call->getArgOperand(SizeOperand),
        Builder.getInt64(CountedSizes.back() + 1));
    LoadInst *Index = Builder.CreateLoad(Builder.getInt8Ty(),
                                         Builder.CreatePtrAdd(Indexes, Size));
    Index->setNoSanitizeMetadata();
    Value *Counter =
        Builder.CreateGEP(Builder.getInt64Ty(),
                          Find.Quickest(FirstCounters.at(chainOf(*Call)), Call),
                          Builder.CreateZExt(Index, Builder.getInt64Ty()));
    Emitter::increment(Counter, Call);
  }
}

void annotateSizes(Module &M, ArrayRef<RecordedSizes> Recorded) {
  DenseMap<std::uint64_t, SmallVector<const RecordedSizes *, 1>> ByLocation;
  for (const RecordedSizes &Each : Recorded)
    if (!Each.Where.empty())
      ByLocation[Each.Where.front()].push_back(&Each);
  for (CallInst *Call : callsWithSizes(M)) {
    InlineChain Chain = chainOf(*Call);
    SizeCounts Counts = bestMatch(Chain, ByLocation.lookup(Chain.front()));
    ValueProfile Sizes;
    for (auto [Size, Count] : zip_first(CountedSizes, Counts))
      Sizes.add(Size, Count);
    Sizes.addOthers(Counts.back());
    Sizes.attachTo(*Call, IPVK_MemOPSize);
  }
}

} // namespace profcc
