#include "reader/views/WatchView.h"

#include "reader/views/Output.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace profcc {
namespace {

constexpr StringLiteral ClearScreen = "\x1b[H\x1b[J";
/// Rows of the screen for the title, the table's head and foot, and a note.
constexpr std::size_t RowsAroundTable = 9;

/// What a function has done since the earlier reading.
struct GrowthRow : Amounts {
  const Function *Itself = nullptr;
  std::uint64_t Entries = 0;
};

/// A count falls when the profile is reset or replaced, and a derived one may
/// dip when it is read while a thread changes its counters. Neither is a
/// negative rate.
std::uint64_t increase(std::uint64_t Before, std::uint64_t After) {
  return After - std::min(Before, After);
}

std::size_t rowsThatFit(const View &V) {
  if (V.Options.Top || V.Options.Json || V.Out.Height == 0)
    return V.Options.rowLimit();
  return std::max(V.Out.Height, RowsAroundTable + 1) - RowsAroundTable;
}

void describe(Record &R, const View &V, const GrowthRow &Row, double Seconds,
              double Whole) {
  const Function &F = *Row.Itself;
  Measure By = V.measure();
  if (F.RanOnly)
    Seconds = Whole = 0;
  for (const MeasureInfo &Each : AllMeasures)
    if (Each.Title && V.M.has(Each.Id) && Each.IsSampled)
      R.ratio({Each.Id == By ? Each.Title + std::string("/s") : "",
               Each.Key + std::string("_per_second")},
              static_cast<double>(amountOf(Row, Each.Id)) / 1e9, Seconds, 3);
    else if (Each.Title && V.M.has(Each.Id))
      R.ratio({Each.Id == By ? Each.Title + std::string("/s") : "",
               nameOf(Each.Id) + "_per_second"},
              amountOf(Row, Each.Id), Seconds, 0);
  R.text({shareTitleOf(By)}, share(amountOf(Row, By), Whole), Column::Number);
  R.ratio({"Entries/s", "entries_per_second"}, Row.Entries, Seconds, 0);
  R.count({"Entries", "entries"}, F.Entries, F);
  R.amounts(V.M, F, F);
  R.function(F);
  R.location(V.M, F.Where);
}

} // namespace

/// Functions get new numbers when another program or library starts to count.
void Watcher::followFunctions(const Model &M) {
  if (Source.lock() == M.Source)
    return;
  DenseMap<std::uint64_t, Counts> Known;
  for (auto [Identity, Its] : zip_equal(Identities, Earlier))
    Known[Identity] = Its;
  Source = M.Source;
  Identities.clear();
  Earlier.clear();
  for (const Function &F : M.Functions) {
    Identities.push_back(hash_combine(F.Name, M.fileOf(F).Path, F.Shape));
    Earlier.push_back(Known.lookup(Identities.back()));
  }
}

void Watcher::remember(const View &V, double Seconds) {
  followFunctions(V.M);
  for (auto [Its, F] : zip_equal(Earlier, V.M.Functions))
    Its = {F, F.Entries};
  EarlierSeconds = Seconds;
}

void Watcher::showFrame(const View &V, double Seconds) {
  followFunctions(V.M);
  double Elapsed = Seconds - EarlierSeconds, Whole = 0;
  Measure By = V.measure();
  Ranker<GrowthRow, std::pair<std::uint64_t, std::uint64_t>> Best(
      rowsThatFit(V));
  for (const Function *F : V.Functions) {
    if (!F->ran())
      continue;
    const Counts &Before = Earlier[V.M.idOf(*F)];
    GrowthRow Row{{}, F, increase(Before.Entries, F->weight(F->Entries))};
    for (const MeasureInfo &Each : AllMeasures)
      Row.*Each.Amount = increase(Before.*Each.Amount, F->*Each.Amount);
    Whole += static_cast<double>(amountOf(Row, By));
    Best.add(V.Options.sortsByMeasure()
                 ? std::pair(amountOf(Row, By), amountOf(*F, By))
                 : std::pair(Row.Entries, F->Entries),
             Row);
  }

  bool Running = V.M.hasNote(Note::Running);
  if (!V.Options.Json && V.Out.Height != 0)
    V.Out.OS << ClearScreen;
  {
    Output Out(V.Out, V.Options.Json, V.M.Notes, {}, Document::OneLine);
    if (Document *Json = Out.json()) {
      Json->attribute("running", Running);
      Json->attribute("seconds", Elapsed);
    } else {
      Out.page()->heading(formatv("{0}; rates over the last {1:f1} s:",
                                  Running ? "Running" : "No process is running",
                                  Elapsed));
    }
    Out.table("functions", Best.finish(), [&](Record &R, const GrowthRow &Row) {
      describe(R, V, Row, Elapsed, Whole);
    });
  }
  if (!V.Options.Json && V.Out.Height == 0)
    V.Out.line("");
}

} // namespace profcc
