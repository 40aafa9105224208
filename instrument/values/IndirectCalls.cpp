#include "instrument/values/IndirectCalls.h"

#include "format/file/TargetKeys.h"
#include "instrument/ir/Marks.h"
#include "instrument/target/Machine.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace profcc {
namespace {

/// A function attribute that carries functionHash through the optimiser, which
/// may rename and clone functions.
constexpr StringLiteral HashAttribute = "profcc-hash";

constexpr std::uint32_t FewestPairs = 512;
constexpr std::uint64_t PageSize = 4096;
constexpr std::uint64_t LabelSize = sizeof(std::uint64_t);
constexpr std::uint64_t PairSize = 2 * sizeof(std::uint64_t);
constexpr std::uint64_t UsualAlignment = 16;

/// The text of a mark is null, and that of a program's annotation a string.
Constant *textOfObservations(LLVMContext &Context) {
  return ConstantExpr::getIntToPtr(
      ConstantInt::get(Type::getInt64Ty(Context), 1),
      PointerType::getUnqual(Context));
}

void insertObservation(CallBase &Call, std::uint32_t Site) {
  IRBuilder<> Builder(&Call);
  Constant *Own = textOfObservations(Call.getContext());
  Value *Target =
      Builder.CreatePtrToInt(Call.getCalledOperand(), Builder.getInt64Ty());
  Builder
      .CreateIntrinsic(Intrinsic::annotation,
                       {Target->getType(), Own->getType()},
                       {Target, Own, Own, Builder.getInt32(Site)})
      ->setCannotMerge();
}

/// An index into CallSitesPart::Sites.
std::uint32_t siteOf(const Instruction &Observation) {
  return cast<ConstantInt>(Observation.getOperand(NumberOperand))
      ->getZExtValue();
}

std::vector<Instruction *> observationsIn(Function &F) {
  std::vector<Instruction *> Found;
  for (Instruction &I : instructions(F))
    if (isObservation(I))
      Found.push_back(&I);
  return Found;
}

/// Whether the bytes right in front of F are ours to use.
bool canHaveLabel(const Function &F) {
  return !F.hasPrefixData() && !F.hasMetadata(LLVMContext::MD_func_sanitize) &&
         !F.hasMetadata(LLVMContext::MD_kcfi_type) &&
         !F.hasFnAttribute("patchable-function-prefix") &&
         !F.hasFnAttribute(Attribute::Naked) &&
         F.getAlign().valueOrOne() < PageSize &&
         // A program may call the start of a section of its own.
         (!F.hasSection() || F.getSection().starts_with(".text"));
}

/// Callers do not look in front of a function that starts a page, where nothing
/// may be mapped. So a function with a label starts at an odd multiple of its
/// alignment: for the usual 16 bytes, 16 bytes after a multiple of 32.
void addLabel(Function &F, std::uint64_t Hash) {
  std::uint64_t Alignment =
      std::max(UsualAlignment, F.getAlign().valueOrOne().value());
  std::vector<std::uint64_t> Words(Alignment / LabelSize);
  Words.back() = targets::labelOf(Hash);
  F.setPrefixData(ConstantDataArray::get(F.getContext(), Words));
  F.setAlignment(Align(2 * Alignment));
}

void addLabels(Module &M) {
  for (Function &F : M) {
    std::uint64_t Hash = 0;
    if (F.getFnAttribute(HashAttribute)
            .getValueAsString()
            .getAsInteger(10, Hash))
      continue;
    F.removeFnAttr(HashAttribute);
    if (!F.isDeclarationForLinker() && canHaveLabel(F) &&
        (!F.hasLocalLinkage() || F.hasAddressTaken()))
      addLabel(F, Hash);
  }
}

/// Emits this in place of an observation:
///
///   if (Target is not within the first 8 bytes of a page) {
///     Key = the word in front of Target, with the site for the signature;
///     Pair = the pair of the table at which the search for Key starts;
///     if (Pair.Key == Key)
///       ++Pair.Count;
///     else if (the word is a label)
///       PROFCC_COUNT_TARGET(...);
///   }
class ObservationLowering {
public:
  ObservationLowering(Instruction &Observation, KeyedTable Table)
      : Observation(Observation), Builder(&Observation), Table(Table),
        Site(siteOf(Observation)) {}

  void emit(CounterFinder Find) {
    Value *Target = Observation.getOperand(AnnotatedOperand);
    enterLikely(Builder.CreateIsNotNull(
        Builder.CreateAnd(Target, PageSize - LabelSize)));
    Value *Start =
        Find.Quickest(Table.FirstCounter, &*Builder.GetInsertPoint());
    Value *Label = load(Builder.CreateConstGEP1_64(
        Builder.getInt8Ty(), Builder.CreateIntToPtr(Target, Builder.getPtrTy()),
        -LabelSize));
    Value *Key = Builder.CreateXor(Label, targets::LabelSignature ^
                                              targets::keyOf(0, Site));
    Value *Offset = offsetOfFirstPair(Key);
    Value *Pair = Builder.CreatePtrAdd(Start, Offset);

    Instruction *Hit = nullptr, *Miss = nullptr;
    SplitBlockAndInsertIfThenElse(Builder.CreateICmpEQ(load(Pair), Key),
                                  Builder.GetInsertPoint(), &Hit, &Miss,
                                  likely());
    Builder.SetInsertPoint(Hit);
    Emitter::increment(
        Builder.CreateConstGEP1_64(Builder.getInt64Ty(), Pair, 1), Hit);
    Builder.SetInsertPoint(Miss);
    if (Start->getType() != Builder.getPtrTy())
      Start = Find.Ordinary(Table.FirstCounter, Miss);
    emitSearch(Start, Offset, Key);
    Observation.eraseFromParent();
  }

private:
  MDNode *likely() const {
    return MDBuilder(Builder.getContext()).createLikelyBranchWeights();
  }

  /// Goes on in a new block that runs only if Condition holds.
  void enterLikely(Value *Condition) {
    Builder.SetInsertPoint(SplitBlockAndInsertIfThen(
        Condition, Builder.GetInsertPoint(), /*Unreachable=*/false, likely()));
  }

  /// It is volatile so that link-time optimisation assumes nothing about it.
  Value *load(Value *Address) {
    LoadInst *Load = Builder.CreateAlignedLoad(Builder.getInt64Ty(), Address,
                                               Align(1), /*isVolatile=*/true);
    Load->setNoSanitizeMetadata();
    return Load;
  }

  /// The hash is random already. Adding a multiple of the site separates sites
  /// with one target, and keeps one site's search out of the next one's pair.
  Value *offsetOfFirstPair(Value *Key) {
    constexpr std::uint64_t Stride = 37;
    Value *Hash =
        Builder.CreateLShr(Key, targets::HashShift - Log2_64(PairSize));
    return Builder.CreateAnd(
        Builder.CreateAdd(Hash, Builder.getInt64(Site * Stride * PairSize)),
        (Table.Pairs - 1) * PairSize);
  }

  void emitSearch(Value *Start, Value *Offset, Value *Key) {
    enterLikely(
        Builder.CreateICmpEQ(Builder.CreateAnd(Key, targets::BelowHash),
                             Builder.getInt64(targets::keyOf(0, Site))));
    Type *Word = Builder.getInt64Ty();
    auto *Search = cast<Function>(
        Observation.getModule()
            ->getOrInsertFunction(PROFCC_COUNT_TARGET, Builder.getVoidTy(),
                                  Start->getType(), Word, Word, Word)
            .getCallee());
    Search->setVisibility(GlobalValue::HiddenVisibility);
    Search->setDoesNotThrow();
    Search->setWillReturn();
    Search->setCallingConv(CallingConv::PreserveAll);
    CallInst *Call = Builder.CreateCall(
        Search, {Start, Builder.getInt64(Table.Pairs),
                 Builder.CreateLShr(Offset, Log2_64(PairSize)), Key});
    Call->setCallingConv(CallingConv::PreserveAll);
    Call->setNoSanitizeMetadata();
  }

  Instruction &Observation;
  IRBuilder<> Builder;
  KeyedTable Table;
  std::uint32_t Site;
};

} // namespace

std::vector<DescribedCall>
indirectCallsOf(Function &F, const FunctionDescription &Described) {
  std::vector<DescribedCall> Found;
  for (auto [Index, Call] : enumerate(Described.Calls))
    if (Call.Callee.empty())
      Found.push_back({nullptr, static_cast<std::uint32_t>(Index)});
  std::size_t Matched = 0;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || Call->isInlineAsm())
      continue;
    auto *Callee = dyn_cast<GlobalValue>(
        Call->getCalledOperand()->stripPointerCastsAndAliases());
    if ((!Callee || !Callee->hasName()) && Matched++ < Found.size())
      Found[Matched - 1].Call = Call;
  }
  assert(Matched == Found.size() && "each indirect call is described");
  Found.resize(Matched == Found.size() ? Matched : 0);
  return Found;
}

void observeIndirectCalls(Module &M, Instrumentation &Work) {
  if (!Work.Wanted.Detail || Work.Wanted.Kind != CounterKind::Count)
    return;
  std::vector<IndirectSite> &Sites = Work.CallSites.emplace().Sites;
  for (const FunctionDescription &Described : Work.Functions) {
    Function *F = M.getFunction(Described.Name);
    if (!F || F->hasFnAttribute(Attribute::Naked))
      continue;
    std::uint64_t Hash =
        functionHash(Described.Name, Work.Source->pathOf(*F), Described.Shape);
    F->addFnAttr(HashAttribute, std::to_string(Hash));
    for (auto [Call, Index] : indirectCallsOf(*F, Described)) {
      if (Sites.size() == targets::MaxSites)
        break;
      insertObservation(*Call, Sites.size());
      Sites.push_back({Hash, Index});
    }
  }
}

bool isObservation(const Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && Call->getIntrinsicID() == Intrinsic::annotation &&
         Call->getArgOperand(TextOperand) == textOfObservations(I.getContext());
}

bool markKnownTargets(Function &F, Instrumentation &Work) {
  if (!Work.CallSites)
    return false;
  bool Changed = false;
  for (Instruction *I : observationsIn(F)) {
    auto *Cast = dyn_cast<PtrToIntOperator>(I->getOperand(AnnotatedOperand));
    auto *Target =
        Cast ? dyn_cast<GlobalValue>(
                   Cast->getPointerOperand()->stripPointerCastsAndAliases())
             : nullptr;
    if (!Target || !Target->getValueType()->isFunctionTy())
      continue;
    ExpressionId Count = Work.Expressions.open();
    Work.CallSites->Known.push_back(
        {Work.CallSites->Sites[siteOf(*I)], Target->getName().str(), Count});
    insertMark({Count}, I);
    I->eraseFromParent();
    // The function's address may no longer count as taken.
    Target->removeDeadConstantUsers();
    Changed = true;
  }
  return Changed;
}

void allocateTargetTable(Module &M, Instrumentation &Work) {
  if (!Work.CallSites)
    return;
  // The sites that the optimiser left are numbered anew, to keep the part
  // small.
  std::vector<IndirectSite> Before = std::exchange(Work.CallSites->Sites, {});
  std::vector<IndirectSite> &Sites = Work.CallSites->Sites;
  DenseMap<std::uint32_t, std::uint32_t> NewNumbers;
  std::uint64_t LikelyTargets = 0;
  for (Function &F : M) {
    LikelyTargets += F.hasAddressTaken();
    for (Instruction *I : observationsIn(F)) {
      auto [Entry, IsNew] = NewNumbers.try_emplace(siteOf(*I), Sites.size());
      if (IsNew)
        Sites.push_back(Before[Entry->first]);
      I->setOperand(NumberOperand, IRBuilder<>(I).getInt32(Entry->second));
    }
  }
  if (Sites.empty())
    return;

  KeyedTable &Table = Work.CallSites->Table;
  Table.Pairs = std::max<std::uint64_t>(
      FewestPairs, PowerOf2Ceil(2 * (Sites.size() + LikelyTargets)));
  // The first counter tells the runtime how many pairs are in use.
  Table.FirstCounter = Work.allocateCounters(1 + 2 * Table.Pairs) + 1;
}

void lowerObservations(Module &M, CounterFinder Find, Instrumentation &Work) {
  if (!Work.CallSites)
    return;
  for (Function &F : M)
    for (Instruction *I : observationsIn(F))
      ObservationLowering(*I, Work.CallSites->Table).emit(Find);
  addLabels(M);
}

} // namespace profcc
