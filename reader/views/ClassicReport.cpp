#include "reader/views/ClassicReport.h"

#include "reader/load/Bodies.h"
#include "reader/names/Printable.h"
#include "reader/views/BlocksView.h"
#include "reader/views/Report.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

#include <cinttypes>

using namespace llvm;

namespace profcc {
namespace {

/// The layout spends a line on each run, and a profile can claim any number.
constexpr std::uint64_t MaxListedRuns = 100000;

void printRule(const Terminal &Out) {
  Out.line("===" + std::string(73, '-') + "===");
}

void printExecutions(const View &V) {
  printRule(V.Out);
  V.Out.line(executionsTitle(V.M));
  std::uint64_t Runs = V.M.runs(), Listed = 0;
  for (const Execution &Run : V.M.Executions) {
    std::string Command;
    for (const std::string &Argument : Run.Arguments)
      Command += Argument + " ";
    for (std::uint64_t I = 0; I < Run.Runs && Listed < MaxListedRuns; ++I) {
      std::string Number = std::to_string(++Listed) + ". ";
      V.Out.line("  " + (Runs > 1 ? Number : "") + Command);
    }
  }
  if (Listed < Runs)
    diagnose("note", "the counts include " + pluralise(Runs - Listed, "run") +
                         " beyond those listed");
}

void printFunctionRows(const View &V, std::vector<const Function *> Ran) {
  std::erase_if(Ran, [](const Function *F) { return F->Entries == 0; });
  double Total = 0;
  for (const Function *F : Ran)
    Total += static_cast<double>(F->Entries);

  printClassicTitle(V.Out, FunctionsTitle);
  V.Out.line(" ##   Frequency");
  unsigned Number = 0;
  auto ByEntries = [](const Function *F) { return F->Entries; };
  for (const Function *F : rank(std::move(Ran), SIZE_MAX, ByEntries).Rows)
    V.Out.OS << format("%3u. %5.2g/%g ", ++Number,
                       static_cast<double>(F->Entries), Total)
             << printable(F->Name) << '\n';

  // This layout is about the code that was generated.
  std::size_t Never = count_if(V.Functions, [](const Function *F) {
    return F->Entries == 0 && !F->Graphs.empty();
  });
  if (Never != 0)
    V.Out.OS << "\n  NOTE: " << pluralise(Never, "function")
             << (Never == 1 ? " was" : " were") << " never executed!\n";
}

std::vector<const Function *> printBlockRows(const View &V,
                                             FunctionList Counted) {
  double Total = 0;
  for (const Function *F : Counted)
    for (const Block &B : F->Blocks)
      Total += static_cast<double>(B.Count);

  Ranking<BlockRow> Blocks = rankBlocks({V.M, Counted, V.Options, V.Out});
  printClassicTitle(V.Out, blocksTitle(V.Options, Blocks.Rows.size()));
  V.Out.line(" ##      %% \tFrequency");
  unsigned Number = 0;
  // The count is printed as an integer, since a double would round a large one.
  for (const auto &[F, B] : Blocks.Rows)
    V.Out.OS << format("%3u. %5g%% %5" PRIu64 "/%g\t", ++Number,
                       static_cast<double>(B->Count) / Total * 100, B->Count,
                       Total)
             << printable(F->Name) << "() - " << printable(B->Name) << '\n';
  return ownersOf(Blocks);
}

} // namespace

void printClassicTitle(const Terminal &Out, StringRef Title) {
  Out.line("");
  printRule(Out);
  Out.line(Title);
  Out.line("");
}

std::vector<const Function *> showClassicReport(const View &V) {
  loadBodies(V.M, V.Functions);
  std::vector<const Function *> Counted = countedFunctions(V.Functions);
  printExecutions(V);
  printFunctionRows(V, Counted);
  std::vector<const Function *> Listed = printBlockRows(V, Counted);

  // It shows no lines and no conditions.
  std::vector<Note> Notes = V.M.Notes;
  std::erase_if(Notes,
                [](const Note &N) { return N.Effects & Note::OnlyOfSource; });
  printNotesToStandardError(Notes);
  if (std::size_t RanOnly = V.Functions.size() - Counted.size())
    diagnose("note", "this layout shows only counts, so it leaves out " +
                         pluralise(RanOnly, "function") +
                         " built with --prof-counters=covered");
  return Listed;
}

} // namespace profcc
