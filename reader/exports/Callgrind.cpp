// The format is described in the Valgrind manual, under "Callgrind Format
// Specification".

#include "reader/calls/CallTree.h"
#include "reader/calls/ModelGraph.h"
#include "reader/calls/StackEdges.h"
#include "reader/exports/Exports.h"
#include "reader/names/Names.h"
#include "reader/names/Printable.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace profcc {
namespace {

/// Callgrind's word for a file that it does not know.
constexpr StringRef UnknownFile = "???";

/// Spells out a name the first time, and afterwards gives only its number.
template <typename Key> class NameTable {
public:
  std::string refer(Key Named, function_ref<std::string()> Spell) {
    auto [Entry, IsNew] = Numbers.try_emplace(Named, Numbers.size() + 1);
    std::string Number = "(" + utostr(Entry->second) + ")";
    return IsNew ? Number + " " + Spell() : Number;
  }

private:
  DenseMap<Key, std::size_t> Numbers;
};

class CallgrindWriter {
public:
  CallgrindWriter(raw_ostream &OS, const Model &M, const ExportOptions &Options)
      : OS(OS), M(M), Options(Options), Inclusive(Options.Inclusive) {
    if (Inclusive.isSampled())
      Edges = edgesOf(Inclusive.stacks());
  }

  void writeFunction(const Function &F);
  void writeLibraryFunctions();

private:
  void writeCalls(const Function &F);
  void writeSampledCalls(const Function &F);
  void writeSampledLibraries();
  void writeCall(const Function &Caller, const Call &Site, CostRange Cost);
  void writeCost(std::uint32_t Line, CostRange Cost);
  void moveTo(std::uint32_t File);
  std::string file(StringRef Path);
  std::string function(const Function *Code, StringRef Name);

  raw_ostream &OS;
  const Model &M;
  const ExportOptions &Options;
  const InclusiveCost &Inclusive;
  std::vector<StackEdge> Edges; ///< Of the sampled stacks, if there are any.
  NameTable<StringRef> Files;
  /// KCachegrind takes one number for one function, so static functions of one
  /// name each need their own.
  NameTable<Frame::Key> Functions;
  MapVector<StringRef, std::uint64_t> Prices; ///< Of the library calls so far.
  std::uint32_t CurrentFile = 0;
};

std::string CallgrindWriter::file(StringRef Path) {
  return Files.refer(Path, [&] { return pathOnOneLine(Path); });
}

/// Code is null for a function that is not in the profile.
std::string CallgrindWriter::function(const Function *Code, StringRef Name) {
  return Functions.refer({Code, Name}, [&] {
    return Name.empty() ? "<indirect call>" : printable(displayName(Name));
  });
}

void CallgrindWriter::moveTo(std::uint32_t File) {
  if (std::exchange(CurrentFile, File) != File)
    OS << "fi=" << file(M.Files[File].Path) << '\n';
}

/// Without samples there are two events, which differ only at calls: the least
/// that each call can have cost, and the most.
void CallgrindWriter::writeCost(std::uint32_t Line, CostRange Cost) {
  OS << Line << ' ' << Cost.Least;
  if (!Inclusive.isSampled())
    OS << ' ' << Cost.Most;
  OS << '\n';
}

void CallgrindWriter::writeCall(const Function &Caller, const Call &Site,
                                CostRange Cost) {
  const Function *Callee =
      Site.Target == NoFunction ? nullptr : &M.Functions[Site.Target];
  moveTo(Site.Where.Line ? Site.Where.File : Caller.Where.File);
  // callgrind_annotate shortens paths everywhere but here, and then lists the
  // callee twice, so the file is named only where it must be.
  if (!Callee || Callee->Where.File != CurrentFile)
    OS << "cfi=" << file(Callee ? M.fileOf(*Callee).Path : UnknownFile) << '\n';
  OS << "cfn=" << function(Callee, Callee ? Callee->Name : Site.Callee) << '\n';
  OS << "calls=" << Site.Count << ' ' << (Callee ? Callee->Where.Line : 0)
     << '\n';
  writeCost(Site.Where.Line, Cost);
}

/// By cost, the calls of libraries are those that the optimised program made,
/// with their prices. By work they are those of the source, and cost nothing.
void CallgrindWriter::writeCalls(const Function &F) {
  bool ByCost = Options.By == Measure::Cost;
  for (const Call &Site : F.Calls) {
    bool CallsLibrary =
        Site.Target == NoFunction && !Site.Callee.empty() && !Site.Indirect;
    if (Site.Count && !(ByCost && CallsLibrary))
      writeCall(F, Site, Inclusive.ofCall(F, Site));
  }
  if (!ByCost)
    return;
  for (const UncountedCall &Site : F.UncountedCalls) {
    if (!Site.Count)
      continue;
    writeCall(F,
              {.Where = Site.Where, .Callee = Site.Callee, .Count = Site.Count},
              CostRange::exactly(Site.Price));
    Prices[Site.Callee] += Site.Price;
  }
}

/// The amounts are those of the stacks, and the counts those of the same line.
/// The format has no call without a count, so one that only samples show has 1.
void CallgrindWriter::writeSampledCalls(const Function &F) {
  using Key = std::tuple<SourceLine, FunctionId, StringRef>;
  std::map<Key, std::pair<std::uint64_t, std::uint64_t>> Calls;
  auto At = [&](SourceLine Where, FunctionId Target, StringRef Name) -> auto & {
    return Calls[{Where.Line ? Where : F.Where, Target,
                  Target == NoFunction ? Name : ""}];
  };
  for (const Call &Site : F.Calls)
    if (Site.Count && Site.Target != NoFunction)
      At(Site.Where, Site.Target, "").first += Site.Count;
  for (const UncountedCall &Site : F.UncountedCalls)
    if (Site.Count && !Site.Callee.empty())
      At(Site.Where, NoFunction, Site.Callee).first += Site.Count;
  for (const auto &[Caller, Called, Amount] :
       std::ranges::equal_range(Edges, M.idOf(F), {}, [](const StackEdge &E) {
         return E.Caller.Code;
       }))
    At(Called.Site, Called.Code, Called.Name).second += Amount;
  for (const auto &[Which, Sums] : Calls)
    writeCall(F,
              {.Where = std::get<0>(Which),
               .Callee = std::get<2>(Which),
               .Target = std::get<1>(Which),
               .Count = std::max<std::uint64_t>(Sums.first, 1)},
              CostRange::exactly(Sums.second));
}

void CallgrindWriter::writeSampledLibraries() {
  for (const auto &[Parent, Called, Own] :
       drop_begin(Inclusive.stacks().frames()))
    if (Called.Code == NoFunction)
      Prices[Called.Name] += Own;
  for (const auto &[Caller, Called, Amount] : Edges) {
    if (Caller.Code != NoFunction)
      continue;
    const Function *Code =
        Called.Code == NoFunction ? nullptr : &M.Functions[Called.Code];
    OS << "\nfl=" << file(UnknownFile);
    OS << "\nfn=" << function(nullptr, Caller.Name);
    if (Code)
      OS << "\ncfi=" << file(M.fileOf(*Code).Path);
    OS << "\ncfn=" << function(Code, Called.Name) << "\ncalls=1 "
       << (Code ? Code->Where.Line : 0) << '\n';
    writeCost(0, CostRange::exactly(Amount));
  }
}

void CallgrindWriter::writeFunction(const Function &F) {
  CurrentFile = F.Where.File;
  OS << "\nfl=" << file(M.fileOf(F).Path) << '\n';
  OS << "fn=" << function(&F, F.Name) << '\n';
  std::uint64_t WithoutLine = bodyCostOf(F, Options.By);
  for (const FunctionLine &L : F.Lines) {
    std::uint64_t Cost = bodyCostOf(L, Options.By);
    if (!Cost)
      continue;
    moveTo(L.Where.File);
    writeCost(L.Where.Line, CostRange::exactly(Cost));
    WithoutLine -= std::min(WithoutLine, Cost);
  }
  if (Inclusive.isSampled())
    writeSampledCalls(F);
  else
    writeCalls(F);
  moveTo(F.Where.File);
  if (WithoutLine)
    writeCost(0, CostRange::exactly(WithoutLine));
}

void CallgrindWriter::writeLibraryFunctions() {
  if (Inclusive.isSampled())
    writeSampledLibraries();
  for (auto [Name, Price] : Prices)
    if (Price) {
      OS << "\nfl=" << file(UnknownFile) << "\nfn=" << function(nullptr, Name)
         << '\n';
      writeCost(0, CostRange::exactly(Price));
    }
}

void writeHeader(raw_ostream &OS, const Model &M, FunctionList Functions,
                 const ExportOptions &Options) {
  OS << "# callgrind format\nversion: 1\ncreator: profread\n";
  if (!M.Executions.empty())
    OS << "cmd: " << printable(join(M.Executions.front().Arguments, " "))
       << '\n';
  for (const Note &N : concat<const Note>(M.Notes, Options.Notes))
    OS << "desc: Note: " << printable(N.Text) << '\n';
  if (any_of(Functions, [](const Function *F) { return F->RanOnly; }))
    OS << "desc: Note: functions that record only whether they ran are left "
          "out\n";
  if (Options.Inclusive.isSampled())
    OS << "desc: Note: a call that only samples show has the count 1\n";
  const SampledTime &Outside = M.Sampled.Outside;
  std::uint64_t Total = Options.By == Measure::Time
                            ? Outside.User + Outside.Kernel
                        : Options.By == Measure::Waiting ? Outside.Blocked
                                                         : 0;
  for (const Function *F : Functions)
    Total = SaturatingAdd(Total, amountOf(*F, Options.By));
  StringRef Event = titleOf(Options.By);
  OS << "positions: line\nevent: " << Event << " : " << meaningOf(Options.By);
  if (Options.Inclusive.isSampled())
    OS << "\nevents: " << Event << "\nsummary: " << Total << '\n';
  else
    OS << "; for a call, the least\nevent: " << Event
       << "Max : The same; for a call, the most\nevents: " << Event << ' '
       << Event << "Max\nsummary: " << Total << ' ' << Total << '\n';
}

} // namespace

void writeCallgrind(raw_ostream &OS, const Model &M, FunctionList Functions,
                    const ExportOptions &Options) {
  writeHeader(OS, M, Functions, Options);
  CallgrindWriter Out(OS, M, Options);
  for (const Function *F : Functions)
    if (F->Work || F->InclusiveTime || amountOf(*F, Options.By))
      Out.writeFunction(*F);
  Out.writeLibraryFunctions();
}

} // namespace profcc
