#include "reader/load/ModuleSummary.h"

#include "format/file/TargetKeys.h"

#include "llvm/ADT/CachedHashString.h"

using namespace llvm;

namespace profcc {
namespace {

class Summariser {
public:
  explicit Summariser(ModuleSummary &Sum)
      : Sum(Sum), Tallies(Sum.Tallies), Values(Sum.Solved.Values) {}

  Error readFunctions();
  Error readCosts(bool FoldInlined);
  Error readCallSites();
  Error readLinkage();
  void dropIdleCopies();
  void numberCallees();

private:
  std::uint32_t numberOf(StringRef Callee);
  void identify(const FunctionDescription &F);
  void findVisits(const FunctionDescription &F);
  void count(const FunctionDescription &F);

  ModuleSummary &Sum;
  ModuleTallies &Tallies;
  ArrayRef<SolvedValue> Values;
  std::vector<std::uint32_t> CopiesWithCode;
  std::vector<bool> Ran;          ///< By copy.
  std::vector<StringRef> Callees; ///< For each of Tallies.Calls.
  DenseMap<CachedHashStringRef, std::uint32_t> Numbers; ///< In Tallies.Names.
};

Error Summariser::readFunctions() {
  Tallies.Target = platformOf(Sum.Solved.description());
  Tallies.HasDetail =
      Sum.Solved.description().Parts.contains(PartKind::CallSites);
  return Sum.Solved.Reader.forEachFunction([&](const FunctionDescription &F) {
    findVisits(F);
    count(F);
    identify(F);
  });
}

void Summariser::identify(const FunctionDescription &F) {
  const SourceDescription &Source = F.Source;
  std::uint32_t Lengths = 0;
  auto Mix = [&](std::size_t Length) { Lengths = Lengths * 1000003 + Length; };
  for (std::size_t Length : {F.Pieces.size(), F.Edges.size(),
                             Source.Statements.size(), Source.Loops.size()})
    Mix(Length);
  for (const BranchDescription &B : Source.Branches)
    Mix(B.Arms.size());

  // Only the graph knows the targets of a computed goto.
  bool NeedsGraph = Source.Origin == FunctionOrigin::Unknown ||
                    any_of(F.Edges, [](const EdgeDescription &E) {
                      return E.Kind == EdgeKind::Computed;
                    });
  if (!(F.Traits & FunctionDescription::Unused))
    CopiesWithCode.push_back(Sum.Identities.size());
  Sum.Identities.push_back({{F.Where, Source.Column, Source.Ordinal},
                            F.Shape,
                            Source.Hash,
                            Lengths,
                            static_cast<std::uint32_t>(F.Blocks.size()),
                            static_cast<std::uint32_t>(F.Calls.size()),
                            Source.Origin,
                            static_cast<std::uint8_t>(F.Traits),
                            NeedsGraph});
  Tallies.Names.push_back(F.Name);
  if (Tallies.HasDetail)
    Sum.FunctionHashes.push_back(functionHash(
        F.Name, Sum.Solved.description().Files[F.Where.File].Path, F.Shape));
}

void Summariser::findVisits(const FunctionDescription &F) {
  auto Add = [&](SourceLine Where, bool IsLine) {
    Visit Found{static_cast<FunctionId>(Sum.Identities.size()), Where.File,
                IsLine};
    if (Where.File != F.Where.File && Where.Line &&
        (Sum.Visits.empty() || Sum.Visits.back() != Found))
      Sum.Visits.push_back(Found);
  };
  if (F.Source.Origin == FunctionOrigin::Unknown)
    for (const LineDescription &L : F.Lines)
      Add(L.Where, true);
  for (const StatementDescription &S : F.Source.Statements)
    Add(S.Where, true);
  for (const BranchDescription &B : F.Source.Branches)
    Add(B.Position.Where, false);
}

void Summariser::count(const FunctionDescription &F) {
  auto Copy = static_cast<std::uint32_t>(Sum.Identities.size());
  auto RunsOf = [&](std::uint32_t Piece) {
    return Values[F.Pieces[Piece].Count].Count;
  };
  CopyTally Tally{Copy, static_cast<std::uint32_t>(F.Blocks.size()),
                  F.Pieces.empty() ? 0 : RunsOf(0)};

  std::uint64_t Any = 0;
  // It changes nothing.
  const_cast<FunctionDescription &>(F).forEachCount([&](ValueId Value) {
    Any |= Values[Value].Count;
    Tally.Doubts |= Values[Value].Doubts;
  });
  Ran.push_back(!F.Pieces.empty() && (Any || Tally.Doubts));

  unsigned __int128 Work = 0;
  for (const PieceDescription &Piece : F.Pieces) {
    std::uint64_t Runs = Values[Piece.Count].Count;
    Work += static_cast<unsigned __int128>(Runs) * Piece.Size;
    Tally.MostRuns = std::max(Tally.MostRuns, Runs);
  }
  Tally.Work = std::min<unsigned __int128>(Work, UINT64_MAX);
  Tallies.Copies.push_back(Tally);

  if (Tally.MostRuns)
    for (const BlockDescription &B : F.Blocks)
      Tallies.BlocksRun.push_back(RunsOf(B.FirstPiece) != 0);
  std::uint32_t Block = 0;
  for (auto [Site, C] : enumerate(F.Calls)) {
    while (Block + 1 < F.Blocks.size() &&
           F.Blocks[Block + 1].FirstPiece <= C.Piece)
      ++Block;
    Tallies.Calls.push_back({Copy, static_cast<std::uint32_t>(Site), C.Where, 0,
                             Block, RunsOf(C.Piece)});
    Callees.push_back(C.Callee);
  }
}

Error Summariser::readCosts(bool FoldInlined) {
  Expected<std::optional<bool>> AreEstimated = Sum.Solved.readCosts(
      CopiesWithCode, FoldInlined,
      [&](CodeLocation At, double Instructions) {
        std::uint64_t Whole = wholePart(Instructions);
        std::uint64_t &Total = Tallies.Copies[At.Function].Instructions;
        Total = SaturatingAdd(Total, Whole);
        Ran[At.Function] = true;
        if (double Rest = Instructions - static_cast<double>(Whole);
            Rest > 0 && Rest < 1)
          Tallies.Fractions.push_back(
              {At.Function, At.Where, static_cast<float>(Rest)});
      },
      [&](std::uint32_t Copy, UncountedCall Call) {
        Tallies.UncountedCalls.push_back({Copy, Call});
      });
  if (!AreEstimated)
    return AreEstimated.takeError();
  Tallies.HasCosts = AreEstimated->has_value();
  Tallies.CostsAreEstimated = AreEstimated->value_or(false);
  return Error::success();
}

Error Summariser::readCallSites() {
  Expected<CallSitesPart> Part = decodeCallSites(Sum.Solved.description());
  if (!Part)
    return Part.takeError();
  const ModuleCounts &Counts = *Sum.Solved.Loaded.Counts;
  for (const SizeSite &Site : Part->Sizes) {
    SizeCounts Its{};
    copy(ArrayRef(Counts.Counters).slice(Site.FirstCounter, SizeCounters),
         Its.begin());
    if (Its != SizeCounts{})
      Tallies.Sizes.push_back({Site.Where, Its});
  }

  for (const KnownTarget &Known : Part->Known)
    if (std::uint64_t Count = Values[Known.Count].Count)
      Tallies.KnownTargets.push_back(
          {Known.Site, numberOf(StringRef(Known.Callee).copy(Sum.OtherNames)),
           Count});
  if (Part->Table.Pairs == 0)
    return Error::success();

  bool HasGarbledKey = false;
  for (auto [Key, Count] : Counts.Keyed) {
    if (!targets::isKey(Key) || targets::siteIn(Key) >= Part->Sites.size())
      HasGarbledKey = true;
    else if (Count != 0)
      Tallies.Targets.push_back(
          {Part->Sites[targets::siteIn(Key)], targets::hashIn(Key), Count});
  }
  // A full table turns new keys away. If all the banks together have no more
  // keys than one table holds, a full one has them all, and so it turned away
  // no call of a target that is listed. Otherwise it may have.
  std::uint64_t Capacity = targets::capacityOf(Part->Table.Pairs);
  if (HasGarbledKey || Counts.Keyed.size() > Capacity)
    Tallies.LowSites = Part->Sites;
  else if (Counts.Keyed.size() == Capacity)
    for (const KnownTarget &Known : Part->Known)
      Tallies.LowSites.push_back(Known.Site);
  return Error::success();
}

Error Summariser::readLinkage() {
  const auto &Parts = Sum.Solved.description().Parts;
  auto Part = Parts.find(PartKind::Linkage);
  if (Part == Parts.end())
    return Error::success();
  Expected<LinkageDescription> Linkage =
      decodeLinkage(Part->second, CopiesWithCode.size());
  if (!Linkage)
    return Linkage.takeError();
  Tallies.HasLinkage = true;
  Tallies.RegistersUnknown = Linkage->RegistersUnknown;
  for (auto [Copy, Facts] : zip_equal(CopiesWithCode, Linkage->Functions))
    if (Facts.Use != 0 || (Ran[Copy] && Facts.Type != UnknownType))
      Tallies.Addresses.push_back({Copy, Facts.Use, Facts.Type});
  for (auto [Name, Use] : Linkage->Others)
    Tallies.Addresses.push_back({numberOf(Name.copy(Sum.OtherNames)), Use});
  for (auto [Name, Function] : Linkage->Aliases)
    Tallies.Aliases.emplace_back(numberOf(Name.copy(Sum.OtherNames)),
                                 CopiesWithCode[Function]);

  std::size_t Position = 0, Next = 0;
  for (auto [Made, Callee] : zip_equal(Tallies.Calls, Callees)) {
    for (; Position + 1 < CopiesWithCode.size() &&
           CopiesWithCode[Position] < Made.Copy;
         ++Position)
      Next = 0;
    ArrayRef<TypeHash> Types = Linkage->Functions[Position].IndirectCalls;
    if (Callee.empty() && Next++ < Types.size() && Made.Count != 0)
      Tallies.IndirectCalls.push_back({Made.Copy, Made.Site, Types[Next - 1]});
  }
  return Error::success();
}

/// Most copies of an inline function were dropped by the linker.
void Summariser::dropIdleCopies() {
  std::erase_if(Tallies.Copies,
                [&](const CopyTally &Each) { return !Ran[Each.Copy]; });
  Tallies.Copies.shrink_to_fit();
}

std::uint32_t Summariser::numberOf(StringRef Callee) {
  CachedHashStringRef Key(Callee, SymbolTable::hashOf(Callee));
  auto [Known, IsNew] = Numbers.try_emplace(Key, Tallies.Names.size());
  if (IsNew) {
    Tallies.Names.push_back(Callee);
    Sum.NameHashes.push_back(Key.hash());
  }
  return Known->second;
}

void Summariser::numberCallees() {
  append_range(Sum.NameHashes, map_range(Tallies.Names, SymbolTable::hashOf));
  Numbers.reserve(Tallies.Names.size() + Callees.size() / 2);
  for (std::uint32_t Copy : CopiesWithCode)
    Numbers[{Tallies.Names[Copy], Sum.NameHashes[Copy]}] = Copy;
  for (auto [Call, Callee] : zip_equal(Tallies.Calls, Callees))
    Call.Callee = numberOf(Callee);
}

} // namespace

Expected<ModuleSummary> summarise(const LoadedModule &Module,
                                  bool FoldInlined) {
  Expected<SolvedModule> Solved = SolvedModule::open(Module);
  if (!Solved)
    return Solved.takeError();
  ModuleSummary Sum{std::move(*Solved)};
  Summariser Steps(Sum);
  if (Error E = Steps.readFunctions())
    return E;
  Steps.numberCallees();
  if (Error E = Steps.readCosts(FoldInlined))
    return E;
  if (Error E = Steps.readCallSites())
    return E;
  if (Error E = Steps.readLinkage())
    return E;
  Steps.dropIdleCopies();
  return Sum;
}

} // namespace profcc
