#include "instrument/lower/Embed.h"

#include "format/description/DelayedCounters.h"
#include "format/description/Encoding.h"
#include "format/description/Platform.h"
#include "format/file/Module.h"
#include "format/file/TargetKeys.h"
#include "instrument/cost/CostStage.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/xxhash.h"
#include "llvm/TargetParser/Triple.h"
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

Expected<std::vector<std::uint8_t>> encode(const Module &M,
                                           Instrumentation &Work) {
  ModuleDescription Described;
  Described.Files = Work.Source->files(Work.Wanted.SystemFolders);
  for (FileDescription &File : Described.Files)
    if (auto Known = Work.Wanted.Digests.find(File.Path);
        Known != Work.Wanted.Digests.end())
      File.Digest = Known->second;
  if (Work.Wanted.MapPath)
    for (FileDescription &File : Described.Files)
      File.Path = Work.Wanted.MapPath(File.Path);
  for (FunctionDescription &F : Work.Functions) {
    F.forEachCount([&](ValueId &Count) {
      Count = Work.Expressions.settle(Count, Described);
    });
    const Function *Left = M.getFunction(F.Name);
    if (F.Traits & FunctionDescription::Borrowed && Left && !Left->use_empty())
      F.Traits |= FunctionDescription::UsedOutside;
  }
  for (DecisionDescription &Decision : Work.Decisions)
    for (ValueId &Count : Decision.Counts)
      Count = Work.Expressions.settle(Count, Described);
  if (Work.Wanted.Syntax)
    Described.Parts[PartKind::Decisions] = encodeDecisions(Work.Decisions);
  describePlatform(Described, Triple(M.getTargetTriple()));
  if (!Work.Linkage.empty())
    Described.Parts[PartKind::Linkage] = Work.Linkage;
  describeDelayed(Described, Work.Delayed);
  describeCosts(Work, Described);
  if (Work.CallSites) {
    for (KnownTarget &Known : Work.CallSites->Known)
      Known.Count = Work.Expressions.settle(Known.Count, Described);
    Described.Parts[PartKind::CallSites] = encodeCallSites(*Work.CallSites);
  }
  Expected<std::vector<std::uint8_t>> Payload =
      encodeDescription(Described, Work.Functions);
  if (Payload && Work.CallSites && Work.CallSites->Table.Pairs) {
    targets::PayloadTail Tail{Work.CallSites->Table.FirstCounter,
                              Work.CallSites->Table.Pairs};
    append_range(*Payload, ArrayRef(reinterpret_cast<std::uint8_t *>(&Tail),
                                    sizeof Tail));
  }
  return Payload;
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

GlobalVariable *addCounters(Module &M, const Instrumentation &Work) {
  unsigned Width = counterWidth(Work);
  Type *Counter = Type::getIntNTy(M.getContext(), Width * 8);
  return addGlobal(
      M, ArrayType::get(Counter, std::max(Work.Expressions.counterCount(), 1U)),
      Width == 1 ? PROFCC_FLAGS_SECTION : PROFCC_COUNTERS_SECTION, Width);
}

void embedDescription(Module &M, GlobalVariable *Counters,
                      Instrumentation &Work) {
  if (auto Payload = encode(M, Work))
    embed(M, std::move(*Payload), Counters, Work);
  else
    M.getContext().emitError("profcc: " + toString(Payload.takeError()));
}

} // namespace profcc
