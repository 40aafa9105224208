// The format is described in the Valgrind manual, under "Callgrind Format
// Specification".

#include "reader/exports/Exports.h"
#include "reader/exports/InclusiveWork.h"
#include "reader/model/Names.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace profcc {
namespace {

/// Callgrind's word for a file that it does not know.
constexpr StringRef UnknownFile = "???";

/// Spells out a name the first time, and afterwards gives only its number.
class NameTable {
public:
  std::string refer(StringRef Key, function_ref<std::string()> Spell) {
    auto [Entry, IsNew] = Numbers.try_emplace(Key, Numbers.size() + 1);
    std::string Number = "(" + utostr(Entry->second) + ")";
    return IsNew ? Number + " " + Spell() : Number;
  }

private:
  DenseMap<StringRef, std::size_t> Numbers;
};

class Writer {
public:
  Writer(raw_ostream &OS, const Model &M, const ExportOptions &Options)
      : OS(OS), M(M), Options(Options), Inclusive(M) {}

  void writeFunction(const Function &F);

private:
  void writeCall(const Function &Caller, const Call &Site);
  void moveTo(std::uint32_t File);
  std::string file(StringRef Path);
  std::string function(StringRef Name);

  raw_ostream &OS;
  const Model &M;
  const ExportOptions &Options;
  InclusiveWork Inclusive;
  NameTable Files, Functions;
  std::uint32_t CurrentFile = 0;
};

std::string Writer::file(StringRef Path) {
  return Files.refer(
      Path, [&] { return pathOnOneLine(mapPath(Path, Options.Mappings)); });
}

std::string Writer::function(StringRef Name) {
  return Functions.refer(Name, [&] {
    return Name.empty() ? "<indirect call>" : printable(displayName(Name));
  });
}

void Writer::moveTo(std::uint32_t File) {
  if (std::exchange(CurrentFile, File) != File)
    OS << "fi=" << file(M.Files[File].Path) << '\n';
}

void Writer::writeCall(const Function &Caller, const Call &Site) {
  const Function *Callee =
      Site.Target == NoFunction ? nullptr : &M.Functions[Site.Target];
  moveTo(Site.Where.Line ? Site.Where.File : Caller.Where.File);
  // callgrind_annotate shortens paths everywhere but here, and then lists the
  // callee twice, so the file is named only where it must be.
  if (!Callee || Callee->Where.File != CurrentFile)
    OS << "cfi=" << file(Callee ? M.fileOf(*Callee).Path : UnknownFile) << '\n';
  OS << "cfn=" << function(Callee ? Callee->Name : Site.Callee) << '\n';
  OS << "calls=" << Site.Count << ' ' << (Callee ? Callee->Where.Line : 0)
     << '\n';
  OS << Site.Where.Line << ' ' << Inclusive.ofCall(Caller, Site) << '\n';
}

void Writer::writeFunction(const Function &F) {
  CurrentFile = F.Where.File;
  OS << "\nfl=" << file(M.fileOf(F).Path) << '\n';
  OS << "fn=" << function(F.Name) << '\n';
  std::uint64_t Unplaced = F.Work;
  for (const FunctionLine &L : F.Lines) {
    if (!L.Work)
      continue;
    moveTo(L.Where.File);
    OS << L.Where.Line << ' ' << L.Work << '\n';
    Unplaced -= std::min(Unplaced, L.Work);
  }
  for (const Call &C : F.Calls)
    if (C.Count)
      writeCall(F, C);
  moveTo(F.Where.File);
  if (Unplaced)
    OS << "0 " << Unplaced << '\n';
}

void writeHeader(raw_ostream &OS, const Model &M, FunctionList Functions) {
  OS << "# callgrind format\nversion: 1\ncreator: profread\n";
  if (!M.Executions.empty())
    OS << "cmd: " << printable(join(M.Executions.front().Arguments, " "))
       << '\n';
  for (const Note &N : M.Notes)
    OS << "desc: Note: " << printable(N.Text) << '\n';
  if (any_of(Functions, [](const Function *F) { return F->RanOnly; }))
    OS << "desc: Note: functions that record only whether they ran are left "
          "out\n";
  std::uint64_t Total = 0;
  for (const Function *F : Functions)
    Total = SaturatingAdd(Total, F->Work);
  OS << "positions: line\n"
        "event: Work : Estimated work (IR instructions before optimisation)\n"
        "events: Work\nsummary: "
     << Total << '\n';
}

} // namespace

Error writeCallgrind(raw_ostream &OS, const Model &M, FunctionList Functions,
                     const ExportOptions &Options) {
  if (!Functions.empty() &&
      all_of(Functions, [](const Function *F) { return F->RanOnly; }))
    return createStringError(
        "callgrind's format needs counts, and this code was built with "
        "--prof-counters=covered, which records only what ran");

  writeHeader(OS, M, Functions);
  Writer Out(OS, M, Options);
  for (const Function *F : Functions)
    if (F->Work)
      Out.writeFunction(*F);
  return Error::success();
}

} // namespace profcc
