#include "reader/views/WholeProfile.h"

#include "reader/calls/InclusiveCost.h"
#include "reader/load/Bodies.h"
#include "reader/model/FileContents.h"
#include "reader/views/Document.h"
#include "reader/views/RangeText.h"

using namespace llvm;

namespace profcc {
namespace {

void writeExecution(Document &Json, const Execution &Run) {
  Json.attributeArray("argv", [&] {
    for (const std::string &Argument : Run.Arguments)
      Json.value(jsonString(Argument));
  });
  Json.attribute("runs", Run.Runs);
}

void writeUncountedCall(Document &Json, const Model &M,
                        const UncountedCall &Call) {
  Json.names(Call.Callee);
  Json.location(M, Call.Where);
  Json.attribute("count", Call.Count);
  Json.attribute("bytes", Call.Bytes);
  Json.attribute("unknown_sizes", Call.UnknownSizes);
  Json.attribute("price", Call.HasPrice ? json::Value(Call.Price) : nullptr);
}

void writeFunction(Document &Json, const Model &M, const Function &F,
                   const InclusiveCost *Inclusive) {
  Json.codeOf(M, F, F.Where);
  Json.attribute("entries", F.Entries);
  Json.amounts(M, F, Qualifiers::of(F));
  if (M.HasSamples)
    Json.seconds("inclusive_seconds", F.InclusiveTime);
  if (Inclusive)
    writeInclusive(Json, *Inclusive, Inclusive->ofFunction(F), F);
  if (!F.UncountedCalls.empty())
    Json.list(
        "uncounted_calls", F.UncountedCalls,
        [&](const UncountedCall &Call) { writeUncountedCall(Json, M, Call); });
  Json.list("blocks", F.Blocks, [&](const Block &B) {
    Json.text("name", B.Name);
    Json.attribute("line", B.Start.Line);
    Json.attribute("count", B.Count);
  });
  Json.list("edges", F.Edges, [&](const Edge &E) {
    Json.attribute("from", E.From);
    Json.attribute("to", E.To);
    Json.attribute("count", E.Count);
  });
}

void writeFile(Document &Json, const Model &M, const FileLines &File) {
  Json.text("path", M.Files[File.File].Path);
  Json.attribute("system", M.Files[File.File].IsSystem);
  Json.list("lines", File.Lines, [&](const LineCount &Line) {
    Json.attribute("line", Line.Line);
    Json.attribute("count", Line.Count);
    Json.qualifiers(Qualifiers::of(Line));
  });
}

} // namespace

void showWholeProfile(const View &V) {
  loadBodies(V.M, withVisitors(V.M, V.Functions, V.Options.Keep));
  Document Json(V);
  Json.list("executions", V.M.Executions,
            [&](const Execution &Run) { writeExecution(Json, Run); });
  Json.attribute("unlisted_runs", V.M.UnlistedRuns);
  Json.attributeArray("targets", [&] {
    for (const Platform &Target : V.M.Targets)
      Json.value(Target.name());
  });
  std::unique_ptr<InclusiveCost> Inclusive;
  if (V.M.HasCosts)
    Inclusive = InclusiveCost::of(V.M, Measure::Cost);
  Json.list("functions", V.Functions, [&](const Function *F) {
    writeFunction(Json, V.M, *F, Inclusive.get());
  });
  Json.list("files", countSelectedLines(V.M, V.Functions, V.Options.Keep),
            [&](const FileLines &File) { writeFile(Json, V.M, File); });
}

} // namespace profcc
