#include "reader/views/BlocksView.h"

#include "reader/load/Bodies.h"

#include <set>

using namespace llvm;

namespace profcc {
namespace {

std::uint64_t keyOf(const View &V, BlockRow Row) {
  return V.Options.sortsByMeasure() ? amountOf(*Row.Code, V.measure())
                                    : Row.Owner->weight(Row.Code->Count);
}

Ranking<BlockRow> rankBlocksOf(FunctionList Functions, const View &V) {
  loadBodies(V.M, Functions);
  Ranker<BlockRow, std::uint64_t> Best(V.Options.rowLimit());
  for (const Function *F : Functions)
    for (const Block &B : F->Blocks)
      if (V.Options.lists(B.Count))
        Best.add(keyOf(V, {F, &B}), {F, &B});
  return Best.finish();
}

} // namespace

/// No block exceeds its function's bound. So the best blocks of the functions
/// with the highest bounds say which other functions could have a better one.
Ranking<BlockRow> rankBlocks(const View &V) {
  if (V.Options.NeverRan)
    return rankBlocksOf(V.Functions, V);
  auto BoundOf = [&](const Function *F) {
    return V.Options.sortsByMeasure() ? amountOf(*F, V.measure())
                                      : F->weight(F->MostRuns);
  };
  Ranker<const Function *, std::uint64_t> Likeliest(V.Options.rowLimit());
  std::size_t Total = 0;
  for (const Function *F : V.Functions) {
    Total += F->BlocksRun;
    if (F->BlocksRun)
      Likeliest.add(BoundOf(F), F);
  }
  std::vector<const Function *> Searched = Likeliest.finish().Rows;
  sort(Searched);
  Ranking<BlockRow> Found = rankBlocksOf(Searched, V);
  if (Found.Total < Total) {
    BlockRow Last = Found.Rows.back();
    std::uint64_t Least = keyOf(V, Last);
    Searched.clear();
    for (const Function *F : V.Functions)
      if (F->BlocksRun &&
          (BoundOf(F) > Least || (BoundOf(F) == Least && F <= Last.Owner)))
        Searched.push_back(F);
    Found = rankBlocksOf(Searched, V);
  }
  return {std::move(Found.Rows), Total};
}

std::vector<const Function *> ownersOf(const Ranking<BlockRow> &Blocks) {
  std::set<const Function *> Owners;
  for (const BlockRow &Row : Blocks.Rows)
    Owners.insert(Row.Owner);
  return {Owners.begin(), Owners.end()};
}

void listBlocks(Output &Out, const View &V, const Ranking<BlockRow> &Blocks) {
  Measure By = V.measure();
  double Total = totalOf(V.M, By);
  Out.table("blocks", Blocks, [&](Record &R, const BlockRow &Row) {
    const auto &[F, B] = Row;
    std::size_t Index = B - F->Blocks.data();
    R.count({"Count", "count"}, B->Count, *F);
    R.shareOf({shareTitleOf(By)}, V.M, By, amountOf(*B, By), Total);
    R.amounts(V.M, *B, *F);
    // Bitcode that was written without names has only numbers for its blocks.
    R.text({"Block"}, B->Name.empty() ? "#" + std::to_string(Index) : B->Name);
    R.text({.Key = "block"}, B->Name);
    R.attribute("index", Index);
    R.function(*F);
    R.location(V.M, locationIn(*F, B->Start));
  });
}

void showBlocks(const View &V) {
  Ranking<BlockRow> Blocks = rankBlocks(V);
  Output Out(V);
  listBlocks(Out, V, Blocks);
}

} // namespace profcc
