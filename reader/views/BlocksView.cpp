#include "reader/views/BlocksView.h"

#include "reader/names/Names.h"
#include "reader/views/Document.h"

#include <set>

using namespace llvm;

namespace profcc {
namespace {

void writeBlocks(const View &V, const Ranking<BlockRow> &Blocks) {
  Document Json(V);
  Json.list("blocks", Blocks, [&](const BlockRow &Row) {
    const auto &[F, B] = Row;
    Json.codeOf(V.M, *F, locationIn(*F, B->Start));
    Json.text("block", B->Name);
    Json.attribute("index", B - F->Blocks.data());
    Json.count("count", B->Count, Qualifiers::of(*F));
    Json.amounts(V.M, *B, Qualifiers::of(*F));
  });
}

/// Bitcode that was written without names has only numbers for its blocks.
std::string blockName(const BlockRow &Row) {
  if (!Row.Code->Name.empty())
    return Row.Code->Name.str();
  return "#" + std::to_string(Row.Code - Row.Owner->Blocks.data());
}

} // namespace

Ranking<BlockRow> rankBlocks(FunctionList Functions, const ViewOptions &Options,
                             Measure By) {
  std::vector<BlockRow> Rows;
  for (const Function *F : Functions)
    for (const Block &B : F->Blocks)
      if (Options.lists(B.Count))
        Rows.push_back({F, &B});
  return rank(std::move(Rows), Options.rowLimit(), [&](const BlockRow &Row) {
    return Options.sortsByMeasure()
               ? amountOf(*Row.Code, By)
               : Qualifiers::of(*Row.Owner).weight(Row.Code->Count);
  });
}

std::vector<const Function *> ownersOf(const Ranking<BlockRow> &Blocks) {
  std::set<const Function *> Owners;
  for (const BlockRow &Row : Blocks.Rows)
    Owners.insert(Row.Owner);
  return {Owners.begin(), Owners.end()};
}

void printBlocks(Page &Text, const View &V, const Ranking<BlockRow> &Blocks) {
  Measure By = V.measure();
  double Total = totalOf(V.M, By);
  Table Rows({{"Count", Column::Number},
              {shareTitleOf(By), Column::Number},
              {"Block", Column::Text},
              {"Function", Column::Name},
              {"Location", Column::Path}});
  for (const BlockRow &Row : Blocks.Rows) {
    const auto &[F, B] = Row;
    Rows.add({Text.count(B->Count, Qualifiers::of(*F)),
              shareIfAny(amountOf(*B, By), Total), blockName(Row),
              displayName(F->Name),
              Text.location(V.M, locationIn(*F, B->Start))});
  }
  Text.print(Rows, Blocks);
}

void showBlocks(const View &V) {
  Ranking<BlockRow> Blocks = rankBlocks(V.Functions, V.Options, V.measure());
  if (V.Options.Json)
    return writeBlocks(V, Blocks);
  Page Text(V.Out);
  printBlocks(Text, V, Blocks);
  Text.finish(V);
}

} // namespace profcc
