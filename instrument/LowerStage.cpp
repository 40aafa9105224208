// The last stage: gives the module its counters, turns each update into machine
// instructions, and embeds the description.

#include "format/Encoding.h"
#include "format/Module.h"
#include "instrument/BankAddresses.h"
#include "instrument/Machine.h"
#include "instrument/Marks.h"
#include "instrument/RuntimeCalls.h"
#include "instrument/Stages.h"
#include "instrument/analysis/Stops.h"

#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace profcc {
namespace {

unsigned counterWidth(const Instrumentation &Work) {
  return Work.Wanted.Kind == CounterKind::Count ? 8 : 1;
}

GlobalVariable *addGlobal(Module &M, Type *Kind, StringRef Section,
                          unsigned Alignment) {
  auto *Global = new GlobalVariable(M, Kind, /*isConstant=*/false,
                                    GlobalValue::PrivateLinkage,
                                    Constant::getNullValue(Kind), Section);
  Global->setSection(Section);
  Global->setAlignment(Align(Alignment));
  GlobalValue::SanitizerMetadata Untouched;
  Untouched.NoAddress = Untouched.NoHWAddress = true;
  Global->setSanitizerMetadata(Untouched);
  return Global;
}

GlobalVariable *addCounters(Module &M, const Instrumentation &Work) {
  unsigned Width = counterWidth(Work);
  Type *Counter = Type::getIntNTy(M.getContext(), Width * 8);
  return addGlobal(
      M, ArrayType::get(Counter, std::max(Work.Expressions.counterCount(), 1U)),
      Width == 1 ? PROFCC_FLAGS_SECTION : PROFCC_COUNTERS_SECTION, Width);
}

Constant *addressIn(GlobalVariable *Counters, std::int64_t Offset) {
  LLVMContext &Context = Counters->getContext();
  return ConstantExpr::getGetElementPtr(
      Type::getInt8Ty(Context), Counters,
      ConstantInt::get(Type::getInt64Ty(Context), Offset));
}

std::vector<Instruction *> findUpdates(Function &F) {
  std::vector<Instruction *> Updates;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    std::optional<Update> Here = asUpdate(I);
    auto *Fixed = Here ? dyn_cast<ConstantInt>(Here->Amount) : nullptr;
    if (Fixed && Fixed->isZero())
      I.eraseFromParent();
    else if (Here)
      Updates.push_back(&I);
  }
  return Updates;
}

/// Most counters are in code that handles errors, where size matters more than
/// speed. A block that has a call anyway gives no leaf function a frame.
bool prefersShortCode(const BasicBlock &Block,
                      const BlockFrequencyInfo &Frequencies) {
  constexpr unsigned Rare = 500;
  return Frequencies.getBlockFreq(&Block).getFrequency() <
             Frequencies.getEntryFreq().getFrequency() / Rare &&
         (Block.isEHPad() || any_of(
                                 Block,
                                 [](const Instruction &I) {
                                   return isa<CallBase>(I) && mayBeStop(I);
                                 }));
}

Destination destinationOf(const Module &M, const Options &Wanted) {
  if (Wanted.ForProgram)
    return Destination::Program;
  bool IsPic = M.getPICLevel() != PICLevel::NotPIC &&
               M.getPIELevel() == PIELevel::Default;
  return IsPic ? Destination::Library : Destination::ProbablyProgram;
}

void lowerCounts(Function &F, ArrayRef<Instruction *> Updates,
                 GlobalVariable *Counters, Destination For,
                 const Stops &Stopping, FunctionAnalysisManager &Analyses) {
  auto OffsetOf = [](const Instruction *I) {
    return std::int64_t{asUpdate(*I)->Counter} * 8;
  };
  const BlockFrequencyInfo *Frequencies =
      F.size() > 1 && !F.hasOptNone() && !F.isPresplitCoroutine()
          ? &Analyses.getResult<BlockFrequencyAnalysis>(F)
          : nullptr;
  std::int64_t Base =
      std::ranges::min(map_range(Updates, OffsetOf)) + ShortReach;
  auto Emit = [&](Instruction *Before) {
    return emitBankAddress(For, addressIn(Counters, Base), Before);
  };
  auto Banks = findBankAddresses(F, Emit, Stopping, Frequencies);
  for (Instruction *I : Updates) {
    Value *Amount = asUpdate(*I)->Amount;
    bool AddsOne =
        isa<Constant>(Amount) && cast<Constant>(Amount)->isOneValue();
    if (Value *Bank = Banks.lookup(I))
      emitAdd(Bank, OffsetOf(I) - Base, Amount, I);
    else if (AddsOne && Frequencies &&
             prefersShortCode(*I->getParent(), *Frequencies))
      callToCount(addressIn(Counters, OffsetOf(I)), I);
    else
      emitLoneAdd(For, addressIn(Counters, OffsetOf(I)), Amount, I);
  }
}

void lowerFlags(ArrayRef<Instruction *> Updates, GlobalVariable *Flags) {
  for (Instruction *I : Updates)
    emitCover(addressIn(Flags, asUpdate(*I)->Counter), asUpdate(*I)->Amount, I);
}

Expected<std::vector<std::uint8_t>> encode(const Module &M,
                                           Instrumentation &Work) {
  ModuleDescription Described;
  Described.Files = Work.Source->files(Work.Wanted.SystemFolders);
  for (FunctionDescription &F : Work.Functions) {
    for (PieceDescription &Piece : F.Pieces)
      Piece.Count = Work.Expressions.settle(Piece.Count, Described);
    for (EdgeDescription &Edge : F.Edges)
      Edge.Count = Work.Expressions.settle(Edge.Count, Described);
    const Function *Left = M.getFunction(F.Name);
    if (F.Flags & FunctionDescription::Borrowed && Left && !Left->use_empty())
      F.Flags |= FunctionDescription::UsedOutside;
  }
  return encodeDescription(Described, Work.Functions);
}

/// ThinLTO imports no function that uses a local variable with a section. Two
/// modules with one hash count alike, so they may as well share their counters.
void makeGlobal(ArrayRef<GlobalVariable *> Variables, std::uint64_t Hash) {
  for (GlobalVariable *Variable : Variables) {
    Variable->setName(Variable->getSection() + "." + Twine::utohexstr(Hash));
    Variable->setLinkage(GlobalValue::WeakODRLinkage);
    Variable->setVisibility(GlobalValue::HiddenVisibility);
    Variable->setComdat(
        Variable->getParent()->getOrInsertComdat(Variables.front()->getName()));
  }
}

/// The record refers to no function, so it keeps no dead code alive.
void embed(Module &M, std::vector<std::uint8_t> Payload,
           GlobalVariable *Counters, const Instrumentation &Work) {
  LLVMContext &Context = M.getContext();
  auto Field = [&]<typename T>(T ModuleHeader::*, std::uint64_t N) {
    return ConstantInt::get(Type::getIntNTy(Context, sizeof(T) * 8), N);
  };
  std::uint64_t Hash = xxh3_64bits(Payload);
  std::vector<Constant *> Fields{
      Field(&ModuleHeader::Magic, ModuleHeader::ExpectedMagic),
      Field(&ModuleHeader::Version, ModuleHeader::CurrentVersion),
      Field(&ModuleHeader::CounterWidth, counterWidth(Work)),
      Field(&ModuleHeader::CounterCount, Work.Expressions.counterCount()),
      Field(&ModuleHeader::PayloadSize, Payload.size()),
      Field(&ModuleHeader::CountersOffset, 0),
      Field(&ModuleHeader::Hash, Hash)};
  Payload.resize(alignTo(Payload.size(), alignof(ModuleHeader)));
  Fields.push_back(ConstantDataArray::get(Context, Payload));

  StructType *Kind = ConstantStruct::getTypeForElements(Fields);
  GlobalVariable *Record =
      addGlobal(M, Kind, PROFCC_MODULES_SECTION, alignof(ModuleHeader));
  Constant *&Offset = Fields[5];
  Offset = ConstantExpr::getSub(
      ConstantExpr::getPtrToInt(Counters, Offset->getType()),
      ConstantExpr::getPtrToInt(Record, Offset->getType()));
  Record->setInitializer(ConstantStruct::get(Kind, Fields));
  Record->setConstant(true);
  if (Work.Wanted.ForThinLto)
    makeGlobal({Record, Counters}, Hash);
  appendToUsed(M, Record);
}

} // namespace

void lowerModule(Module &M, FunctionAnalysisManager &Analyses,
                 Instrumentation &Work) {
  Stops Stopping(M, [&](Function &F) -> const TargetLibraryInfo & {
    return Analyses.getResult<TargetLibraryAnalysis>(F);
  });
  GlobalVariable *Counters = addCounters(M, Work);
  for (Function &F : M) {
    std::vector<Instruction *> Updates = findUpdates(F);
    if (Updates.empty())
      continue;
    if (Work.Wanted.Kind == CounterKind::Count)
      lowerCounts(F, Updates, Counters, destinationOf(M, Work.Wanted), Stopping,
                  Analyses);
    else
      lowerFlags(Updates, Counters);
    for (Instruction *I : Updates)
      I->eraseFromParent();
    protectFromHardening(F);
  }
  announceResolvers(M);
  requireRuntime(M);

  if (auto Payload = encode(M, Work))
    embed(M, std::move(*Payload), Counters, Work);
  else
    M.getContext().emitError("profcc: " + toString(Payload.takeError()));
  // The pipeline for fat LTO objects runs the later stages a second time.
  Work.Functions.clear();
}

} // namespace profcc
