#include "reader/views/LoopsView.h"

#include "reader/model/Loops.h"
#include "reader/names/Names.h"
#include "reader/views/Document.h"
#include "reader/views/Page.h"

#include "llvm/Support/FormatVariadic.h"

#include <map>

using namespace llvm;

namespace profcc {
namespace {

struct LoopRow {
  const Function *Owner;
  Loop Found;
  bool SharesLine; ///< With another loop of its function.

  bool hasTrips() const { return !Owner->RanOnly && Found.Entries != 0; }
  double averageTrips() const {
    return hasTrips() ? static_cast<double>(Found.Iterations) / Found.Entries
                      : 0;
  }
};

Ranking<LoopRow> rankLoops(const View &V) {
  std::vector<LoopRow> Rows;
  for (const Function *F : V.Functions) {
    if (!F->ran() && !V.Options.NeverRan)
      continue;
    std::vector<Loop> Loops = findLoops(*F);
    std::map<SourceLine, unsigned> LoopsOnLine;
    for (const Loop &Found : Loops)
      ++LoopsOnLine[Found.Where];
    for (const Loop &Found : Loops)
      if (V.Options.lists(std::max(Found.Entries, Found.Iterations)))
        Rows.push_back({F, Found, LoopsOnLine[Found.Where] > 1});
  }
  return rank(std::move(Rows), V.Options.rowLimit(), [&](const LoopRow &Row) {
    SortKey Key = V.Options.Sort;
    std::uint64_t Count = V.Options.sortsByMeasure()
                              ? amountOf(Row.Found, V.measure())
                          : Key == SortKey::Entries ? Row.Found.Entries
                                                    : Row.Found.Iterations;
    return std::pair(Key == SortKey::Trips ? Row.averageTrips() : 0,
                     Qualifiers::of(*Row.Owner).weight(Count));
  });
}

void writeLoops(const View &V, const Ranking<LoopRow> &Loops) {
  Document Json(V);
  Json.list("loops", Loops, [&](const LoopRow &Row) {
    const auto &[F, Found, SharesLine] = Row;
    Qualifiers Qualified = Qualifiers::of(*F);
    Json.codeOf(V.M, *F, locationIn(*F, Found.Where));
    Json.attribute("column", Found.Column);
    Json.text("header",
              Found.Header == NoBlock ? "" : F->Blocks[Found.Header].Name);
    Json.attribute("depth", Found.Depth);
    Json.attribute("irreducible", Found.Irreducible);
    Json.count("entries", Found.Entries, Qualified);
    Json.count("iterations", Found.Iterations, Qualified);
    Json.ratio("average_trips", Found.Iterations,
               Qualified.weight(Found.Entries));
    Json.amounts(V.M, Found, Qualified);
  });
}

void printLoops(const View &V, const Ranking<LoopRow> &Loops) {
  Page Text(V.Out);
  Measure By = V.measure();
  double Total = totalOf(V.M, By);
  Table Rows({{"Entries", Column::Number},
              {"Iterations", Column::Number},
              {"Avg trips", Column::Number},
              {"Depth", Column::Number},
              {shareTitleOf(By), Column::Number},
              {"Function", Column::Name},
              {"Location", Column::Path}});
  for (const LoopRow &Row : Loops.Rows) {
    const auto &[F, Found, SharesLine] = Row;
    std::string Location = Text.location(V.M, locationIn(*F, Found.Where));
    if (SharesLine && Found.Column != 0)
      Location += ":" + std::to_string(Found.Column);
    Rows.add({Text.count(Found.Entries, Qualifiers::of(*F)),
              Text.count(Found.Iterations, Qualifiers::of(*F)),
              Row.hasTrips() ? formatv("{0:f1}", Row.averageTrips()).str() : "",
              std::to_string(Found.Depth),
              shareIfAny(amountOf(Found, By), Total), displayName(F->Name),
              Location});
  }
  Text.print(Rows, Loops);
  Text.finish(V);
}

} // namespace

void showLoops(const View &V) {
  (V.Options.Json ? writeLoops : printLoops)(V, rankLoops(V));
}

} // namespace profcc
