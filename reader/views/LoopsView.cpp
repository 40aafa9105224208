#include "reader/views/LoopsView.h"

#include "reader/load/Bodies.h"
#include "reader/model/Loops.h"
#include "reader/views/Output.h"

#include <map>

using namespace llvm;

namespace profcc {
namespace {

struct LoopRow : Loop {
  const Function *Owner;
  bool SharesLine; ///< With another loop of its function.
};

std::pair<double, std::uint64_t> keyOf(const View &V, const LoopRow &L) {
  SortKey Key = V.Options.Sort;
  std::uint64_t Count = Key == SortKey::Amount    ? amountOf(L, V.measure())
                        : Key == SortKey::Entries ? L.Entries
                                                  : L.Iterations;
  bool ByTrips = Key == SortKey::Trips && L.Owner->weight(L.Entries);
  return {ByTrips ? static_cast<double>(L.Iterations) / L.Entries : 0,
          L.Owner->weight(Count)};
}

Ranking<LoopRow> rankLoops(const View &V) {
  std::vector<const Function *> Searched = V.Functions;
  if (!V.Options.NeverRan)
    std::erase_if(Searched, std::not_fn(&Function::ran));
  loadBodies(V.M, Searched);
  Ranker<LoopRow, std::pair<double, std::uint64_t>> Best(V.Options.rowLimit());
  for (const Function *F : Searched) {
    std::vector<Loop> Loops = findLoops(*F);
    std::map<SourceLine, unsigned> LoopsOnLine;
    for (const Loop &L : Loops)
      ++LoopsOnLine[L.Where];
    for (const Loop &L : Loops)
      if (LoopRow Row{L, F, LoopsOnLine[L.Where] > 1};
          V.Options.lists(std::max(L.Entries, L.Iterations)))
        Best.add(keyOf(V, Row), Row);
  }
  return Best.finish();
}

} // namespace

void showLoops(const View &V) {
  Ranking<LoopRow> Loops = rankLoops(V);
  Measure By = V.measure();
  double Total = totalOf(V.M, By);
  Output(V).table("loops", Loops, [&](Record &R, const LoopRow &L) {
    const Function &F = *L.Owner;
    R.count({"Entries", "entries"}, L.Entries, F);
    R.count({"Iterations", "iterations"}, L.Iterations, F);
    R.ratio({"Avg trips", "average_trips"}, L.Iterations, F.weight(L.Entries));
    R.count({"Depth", "depth"}, L.Depth, {});
    R.shareOf({shareTitleOf(By)}, V.M, By, amountOf(L, By), Total);
    if (V.M.HasSamples)
      R.timeOfEach({"Per iteration", "nanoseconds_per_iteration"}, V.M,
                   By == Measure::Waiting ? By : Measure::Time,
                   By == Measure::Waiting ? L.Waiting : L.InclusiveTime,
                   F.weight(L.Iterations));
    R.amounts(V.M, L, F);
    R.text({.Key = "header"},
           L.Header == NoBlock ? "" : F.Blocks[L.Header].Name);
    R.attribute("irreducible", L.Irreducible);
    R.function(F);
    R.location(V.M, locationIn(F, L.Where), L.SharesLine ? L.Column : 0);
    R.attribute("column", L.Column);
  });
}

} // namespace profcc
