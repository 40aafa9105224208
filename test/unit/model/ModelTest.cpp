// Covers loading: variants, bodies, calls and inexactness.

#include "reader/calls/CallGraph.h"
#include "reader/coverage/CoverageReport.h"
#include "reader/model/Filter.h"
#include "reader/model/Lines.h"
#include "test/unit/Catch.h"
#include "test/unit/model/Samples.h"

using namespace profcc;
using namespace profcc::test;
using enum FunctionDescription::Trait;

/// Without the note that all samples draw, as they have no syntax tree.
static std::string noteKinds(const Model &M) {
  std::string Kinds;
  for (const Note &N : M.Notes)
    if (N.Kind != "no-source")
      Kinds += N.Kind + ";";
  return Kinds;
}

static LineCount lineOf(const Model &M, std::uint32_t Line) {
  std::vector<LineCount> All = countLines(M, selectFunctions(M)).at(0).Lines;
  return All.at(std::ranges::find(All, Line, &LineCount::Line) - All.begin());
}

TEST_CASE("copies are summed before a line's highest count is taken") {
  Model M = modelOf({SampleModule().function("f", 1).piece(5, 7).piece(5, 1),
                     SampleModule().function("f", 2).piece(5, 0).piece(5, 9)});
  REQUIRE(M.Functions.size() == 1);
  CHECK(M.Functions[0].Entries == 3);
  CHECK(M.Functions[0].Work == 200);
  CHECK(lineOf(M, 1).Count == 3);
  CHECK(lineOf(M, 5).Count == 10);
  CHECK(lineOf(M, 5).Work == 170);
  CHECK(noteKinds(M).empty());
}

TEST_CASE("functions that differ in file or shape stay apart") {
  SampleModule Reshaped = SampleModule().function("f", 4);
  Reshaped.Functions[0].Shape = 1;
  Model M = modelOf({SampleModule("/src/b.c").function("f", 1), Reshaped,
                     SampleModule().function("f", 2)});
  REQUIRE(M.Functions.size() == 3);
  CHECK(M.Functions[0].Entries == 2);
  CHECK(M.Functions[1].Entries == 4);
  CHECK(M.fileOf(M.Functions[2]).Path == "/src/b.c");
  CHECK(lineOf(M, 2).Count == 6);
}

TEST_CASE("line 0 is no line, and its work goes to the function's own") {
  Model M = modelOf({SampleModule().function("f", 1).piece(0, 5)});
  CHECK(M.Functions[0].Lines.size() == 2);
  CHECK(lineOf(M, 1).Count == 1);
  CHECK(lineOf(M, 1).Work == 50);
}

TEST_CASE(
    "only the bodies that are asked for are loaded, and visits keep none") {
  Model M = cantFail(
      loadModel(profileOf({SampleModule().function("f", 1).function("g", 2)})));
  loadBodies(M, &named(M, "g"));
  CHECK_FALSE(named(M, "f").HasBody);
  CHECK(named(M, "g").Blocks.size() == 1);

  std::vector<LineCount> Lines;
  forEachFile(M, selectFunctions(M), BodyParts::Coverage,
              [&](std::uint32_t File, FunctionList Its) {
                Lines = countLinesIn(File, Its);
              });
  CHECK(Lines.at(1).Count == 3);
  CHECK(named(M, "f").Lines.empty());
  CHECK(named(M, "g").Lines.size() == 2);
}

TEST_CASE("a further reading gives the same functions new counts") {
  auto Reading = [](std::uint64_t Calls) {
    return profileOf({SampleModule("/a.c").function("main", 1).call("f", Calls),
                      SampleModule("/b.c").function("f", Calls),
                      SampleModule("/c.c").function("idle", 7)});
  };
  LoadOptions Options{.WillReload = true};
  Model M = cantFail(loadModel(Reading(0), Options));
  const Function *Before = &named(M, "f");
  cantFail(reloadModel(M, Reading(5), Options));
  CHECK(&named(M, "f") == Before);
  CHECK(Before->Entries == 5);
  CHECK(named(M, "idle").Entries == 7);
  CHECK(CallGraph(M).unexplainedEntries(*Before) == 0);

  cantFail(
      reloadModel(M, profileOf({SampleModule().function("g", 3)}), Options));
  REQUIRE(M.Functions.size() == 1);
  CHECK(M.Functions[0].Entries == 3);
}

TEST_CASE("a function has detail only if each variant that ran has") {
  auto Variant = [](std::uint64_t Shape, bool HasDetail) {
    SampleModule Sample = SampleModule().function("f", 1);
    Sample.Functions[0].Shape = Shape;
    Sample.Functions[0].Source.Origin = FunctionOrigin::Written;
    if (HasDetail)
      Sample.Module.Parts[PartKind::CallSites] = encodeCallSites({});
    return Sample;
  };
  CHECK(named(modelOf({Variant(1, true), Variant(2, true)}), "f").HasDetail);
  Model Mixed = modelOf({Variant(1, true), Variant(2, false)});
  REQUIRE(Mixed.Functions.size() == 1);
  CHECK_FALSE(Mixed.Functions[0].HasDetail);
}

TEST_CASE("a copy that does not fit its shape is an error that names it") {
  auto M = loadModel(profileOf({SampleModule().function("f", 1),
                                SampleModule().function("f", 1).piece(3, 1)}));
  CHECK(toString(M.takeError()) ==
        "prog.out: module 2 of /bin/prog: function 'f' differs from a copy of "
        "the same shape");
}

TEST_CASE("one copy with flags leaves a function with flags alone") {
  Model M = modelOf(
      {SampleModule().function("f", 50).call("g", 50).piece(4, 0).function("g",
                                                                           70),
       SampleModule("/src/a.c", 1).function("f", 1).call("g", 1).piece(4, 0)});
  const Function &F = named(M, "f");
  CHECK(F.RanOnly);
  CHECK(F.Entries == 1);
  CHECK(F.Work == 0);
  CHECK(F.Calls.front().Count == 1);
  CHECK(CallGraph(M).unexplainedEntries(named(M, "g")) == 70);
  CHECK(lineOf(M, 2).RanOnly);
  CHECK(lineOf(M, 2).Count == 1);
  Coverage Ran = measureCoverage(M, selectFunctions(M), {}, {}).totals();
  CHECK(Ran.Lines.Covered == 3);
  CHECK(Ran.Lines.Total == 4);
}

TEST_CASE("a flag that is not set leaves the counts on its line exact") {
  Model M = modelOf({SampleModule().function("f", 50),
                     SampleModule("/src/a.c", 1).function("g", 0)});
  CHECK_FALSE(lineOf(M, 2).RanOnly);
  CHECK(lineOf(M, 2).Count == 50);
}

TEST_CASE("a negative count is zero and makes its function approximate") {
  SampleModule Stopped = SampleModule().function("f", 1).piece(3, 2);
  Stopped.Module.Sums.add({{1}, {2, true}});
  Stopped.Functions[0].Pieces[1].Count = 3;
  Model M = modelOf({Stopped});
  CHECK(lineOf(M, 3).Count == 0);
  CHECK(M.Functions[0].Approximate);
  CHECK(noteKinds(M) == "approximate;");
}

TEST_CASE("copies whose sum outgrows 64 bits give a lower bound") {
  SampleModule Busy = SampleModule().function("f", UINT64_MAX - 1);
  Model M = modelOf({Busy, Busy});
  CHECK(M.Functions[0].Entries == UINT64_MAX);
  CHECK(M.Functions[0].LowerBound);
  CHECK(noteKinds(M) == "saturated;");
}

TEST_CASE("an incomplete function is a lower bound") {
  Model M = modelOf({SampleModule().function("f", 1, Incomplete)});
  CHECK(M.Functions[0].LowerBound);
  CHECK(noteKinds(M) == "incomplete;");
}

TEST_CASE("a borrowed body is complete only with its outside definition") {
  SampleModule Uses = SampleModule().function("f", 1, Borrowed | UsedOutside);
  CHECK(noteKinds(modelOf({Uses})) == "inlined-only;");
  CHECK(noteKinds(modelOf({Uses, SampleModule().function("f", 2)})).empty());
  CHECK(
      noteKinds(modelOf({SampleModule().function("f", 1, Borrowed)})).empty());
}

TEST_CASE("more calls than entries show a copy that was not counted") {
  Profile Ended = profileOf(
      {SampleModule().function("main", 1).call("f", 5).function("f", 2)});
  Model M = solved(Ended);
  CHECK(named(M, "f").LowerBound);
  CHECK_FALSE(named(M, "main").LowerBound);
  CHECK(noteKinds(M) == "uncounted-copy;");

  Ended.Notes.push_back({"running", "", Note::CutOff});
  CHECK(noteKinds(solved(Ended)) == "running;");
}

TEST_CASE("a shared function reaches the local callee of each module") {
  auto Module = [](std::string Path, std::uint64_t Calls) {
    SampleModule Sample("/src/shared.h");
    Sample.function("outer", Calls, Local).call("inner", Calls);
    Sample.function("inner", Calls, Local);
    Sample.Module.Files.push_back({Path});
    Sample.Functions.back().Where.File = 1;
    return Sample;
  };
  Model M = modelOf({Module("/src/b.c", 4), Module("/src/a.c", 3)});
  const Function &Outer = named(M, "outer");
  REQUIRE(Outer.Calls.size() == 2);
  CHECK(M.fileOf(M.Functions[Outer.Calls[0].Target]).Path == "/src/a.c");
  CHECK(Outer.Calls[0].Count == 3);
  CHECK(Outer.Calls[1].Count == 4);
}

TEST_CASE("a call reaches the definition that ran, never another's local") {
  Model M = modelOf(
      {SampleModule("/a.c").function("main", 1).call("f", 5).function("f", 0),
       SampleModule("/b.c").function("f", 9, Local),
       SampleModule("/c.c").function("f", 7)});
  const Function &Strong = M.Functions.at(named(M, "main").Calls[0].Target);
  CHECK(M.fileOf(Strong).Path == "/c.c");
  CallGraph Calls(M);
  REQUIRE(Calls.callersOf(Strong).size() == 1);
  CHECK(Calls.callersOf(Strong)[0].From->Name == "main");
  CHECK(Calls.unexplainedEntries(Strong) == 2);
}

TEST_CASE("a call stays within its own program") {
  Profile Two = profileOf({SampleModule("/a.c").function("a", 1).call("f", 1),
                           SampleModule("/fa.c").function("f", 1)});
  Two.Builds.push_back(
      profileOf({SampleModule("/fb.c").function("f", 100)}).Builds[0]);
  Model M = solved(Two);
  CHECK(M.Functions.at(named(M, "a").Calls[0].Target).Entries == 1);
}

TEST_CASE("a constructor is found through its alias") {
  Model M = modelOf({SampleModule().function("main", 1).call("_ZN2C1C1Ev", 1),
                     SampleModule("/c.cpp").function("_ZN2C1C2Ev", 1)});
  CHECK(named(M, "main").Calls[0].Target == M.idOf(named(M, "_ZN2C1C2Ev")));
}
