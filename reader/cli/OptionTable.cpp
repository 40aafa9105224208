#include "reader/cli/OptionTable.h"

#include "reader/cli/Commands.h"
#include "reader/diff/Obstacles.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

#include <limits>

using namespace llvm;

namespace profcc {
namespace {

constexpr double ShortestInterval = 0.01, LongestInterval = 86400;

template <typename Field, typename Value>
Error set(Field &Target, Value Given) {
  Target = Given;
  return Error::success();
}

Error append(std::vector<std::string> &Patterns, StringRef Text) {
  Patterns.push_back(Text.str());
  return Error::success();
}

template <typename Field> Error setWholeNumber(Field &Target, StringRef Text) {
  std::uint64_t Number = 0;
  if (Text.getAsInteger(10, Number))
    return createStringError("a whole number");
  return set(Target, Number);
}

std::optional<double> numberWithin(StringRef Text, double Least, double Most) {
  double Number = 0;
  if (Text.getAsDouble(Number) || !(Number >= Least && Number <= Most))
    return std::nullopt;
  return Number;
}

Error setGrowth(std::optional<double> &Target, StringRef Text) {
  Text.consume_back("%");
  Target = numberWithin(Text, 0, std::numeric_limits<double>::max());
  return Target ? Error::success()
                : createStringError("a percentage, such as 2.5");
}

Error setGoal(std::optional<double> &Target, StringRef Text) {
  Text.consume_back("%");
  Target = numberWithin(Text, 0, 100);
  return Target ? Error::success()
                : createStringError("a percentage from 0 to 100");
}

Error setLeastShare(Request &R, StringRef Text) {
  std::optional<double> Share;
  if (Error Problem = setGoal(Share, Text))
    return Problem;
  return set(R.Limits.LeastShare, *Share);
}

Error addDespite(Request &R, StringRef Kind) {
  bool IsDiff = R.Action == Command::Diff;
  ArrayRef<StringRef> Kinds = IsDiff ? obstacleKinds() : doubtKinds();
  if (!is_contained(Kinds, Kind))
    return createStringError("one of " + join(Kinds, ", "));
  return append(IsDiff ? R.Limits.Despite : R.Goals.Despite, Kind);
}

Error setMcdc(Request &R, StringRef Kind) {
  if (Kind != "unique-cause" && Kind != "masking")
    return createStringError("unique-cause or masking");
  return set(R.View.Coverage.ByMasking, Kind == "masking");
}

template <typename Field> Error setSeconds(Field &Target, StringRef Text) {
  if (std::optional Seconds =
          numberWithin(Text, ShortestInterval, LongestInterval))
    return set(Target, *Seconds);
  return createStringError("seconds, from %g to %g", ShortestInterval,
                           LongestInterval);
}

/// "a, b or c".
std::string alternatives(ArrayRef<StringRef> Words) {
  return (Words.size() > 1 ? join(Words.drop_back(), ", ") + " or " : "") +
         Words.back().str();
}

std::vector<StringRef> measureNames() {
  std::vector<StringRef> Names;
  for (const MeasureInfo &Each : AllMeasures)
    if (Each.Title)
      Names.emplace_back(Each.Name);
  return Names;
}

std::optional<Measure> measureNamed(StringRef Text) {
  for (const MeasureInfo &Each : AllMeasures)
    if (Each.Title && Each.Name == Text)
      return Each.Id;
  return std::nullopt;
}

Error setMeasure(Request &R, StringRef Text) {
  R.View.By = measureNamed(Text);
  return R.View.By ? Error::success()
                   : createStringError(alternatives(measureNames()));
}

Error setSort(Request &R, StringRef Text) {
  if (!R.View.By)
    R.View.By = measureNamed(Text);
  for (SortKey Key : infoOf(R.Action).SortKeys)
    if (Key == SortKey::Amount ? measureNamed(Text).has_value()
                               : nameOf(Key) == Text)
      return set(R.View.Sort, Key);
  return createStringError(listSortKeys(R.Action));
}

Error setFormat(Request &R, StringRef Text) {
  R.Format = StringSwitch<std::optional<ExportFormat>>(Text)
                 .Case("lcov", ExportFormat::Lcov)
                 .Case("lcov1", ExportFormat::Lcov1)
                 .Case("sonar", ExportFormat::Sonar)
                 .Case("cobertura", ExportFormat::Cobertura)
                 .Case("markdown", ExportFormat::Markdown)
                 .Case("callgrind", ExportFormat::Callgrind)
                 .Case("folded", ExportFormat::Folded)
                 .Case("pprof", ExportFormat::Pprof)
                 .Case("profdata", ExportFormat::Profdata)
                 .Case("dot", ExportFormat::Dot)
                 .Default(std::nullopt);
  return R.Format ? Error::success()
                  : createStringError(
                        "lcov, lcov1, cobertura, sonar, markdown, callgrind, "
                        "folded, pprof, profdata or dot");
}

Error setFilter(Request &R, StringRef Text) {
  R.FilterFor = StringSwitch<std::optional<TestRunner>>(Text)
                    .Case("ctest", TestRunner::CTest)
                    .Case("ctest-file", TestRunner::CTestFile)
                    .Case("gtest", TestRunner::GoogleTest)
                    .Case("catch2", TestRunner::Catch2)
                    .Default(std::nullopt);
  return R.FilterFor ? Error::success()
                     : createStringError("ctest, ctest-file, gtest or catch2");
}

Error addMapping(Request &R, StringRef Text) {
  auto [From, To] = Text.split('=');
  if (From.empty() || To.empty())
    return createStringError("two folders, as in FROM=TO");
  R.Mappings.push_back({From.str(), To.str()});
  return Error::success();
}

Error setPatch(Request &R, StringRef Path) {
  return Path.empty() ? createStringError("a file")
                      : set(R.View.Coverage.Patch, Path);
}

/// Merge stands for all the commands that write a profile and print no report.
/// So allBut({Merge, Html}) is every command but merge, run, record, reset and
/// html.
std::vector<Command> allBut(std::vector<Command> Excepted) {
  if (is_contained(Excepted, Command::Merge))
    Excepted.insert(Excepted.end(),
                    {Command::Run, Command::Record, Command::Reset});
  std::vector<Command> Result;
  for (const CommandInfo &Info : allCommands())
    if (!is_contained(Excepted, Info.Action))
      Result.push_back(Info.Action);
  return Result;
}

} // namespace

ArrayRef<OptionInfo> allOptions() {
  using enum Command;
  using Text = StringRef;
  static const std::vector<Command> Views = allBut({Merge, Export, Html});
  static const std::vector<Command> Measuring =
      allBut({Merge, Branches, Time, Coverage, Decisions, Labels});
  static const std::string MeasureHelp =
      alternatives(measureNames()) +
      "; by default the first that the profile has";
  static const OptionInfo Options[] = {
      {"format",
       0,
       "FORMAT",
       {Export},
       "lcov, lcov1, cobertura, sonar, markdown, callgrind, folded, pprof, "
       "profdata or dot",
       setFormat},
      {"output",
       'o',
       "PATH",
       {Merge, Run, Record, Export, Html},
       "where to write",
       [](Request &R, Text Path) { return set(R.Output, Path); }},
      {"top", 0, "N", allBut({Merge, Html}), "show N rows; 0 shows all",
       [](Request &R, Text N) { return setWholeNumber(R.View.Top, N); }},
      {"sort",
       0,
       "KEY",
       {Functions, Blocks, Loops, Branches, Diff, Watch},
       "order by",
       setSort},
      {"by", 0, "MEASURE", Measuring, MeasureHelp.c_str(), setMeasure},
      {"fold-inlined", 0, nullptr, Measuring,
       "give the cost of inlined code to the function that holds it",
       [](Request &R, Text) { return set(R.FoldInlined, true); }},
      {"json", 0, nullptr, Views, "print JSON",
       [](Request &R, Text) { return set(R.View.Json, true); }},
      {"classic",
       0,
       nullptr,
       {Report},
       "use the layout of llvm-prof",
       [](Request &R, Text) { return set(R.Classic, true); }},
      {"annotated-llvm",
       'A',
       nullptr,
       {Report},
       "add the IR, with counts, of the functions that own a listed block; "
       "PROGRAM must be bitcode",
       [](Request &R, Text) {
         return set(R.Annotate, std::max(R.Annotate, Annotation::Listed));
       }},
      {"print-all-code",
       0,
       nullptr,
       {Report},
       "the same for all functions",
       [](Request &R, Text) {
         return set(R.Annotate, Annotation::Everything);
       }},
      {"function", 0, "PATTERN", allBut({Merge, Labels}),
       "only functions of this name or glob; may be repeated",
       [](Request &R, Text Name) {
         return append(R.View.Keep.Functions, Name);
       }},
      {"file", 0, "PATTERN", allBut({Merge, Labels}),
       "only code in this file, folder or glob; may be repeated",
       [](Request &R, Text Name) { return append(R.View.Keep.Files, Name); }},
      {"exclude", 0, "PATTERN", allBut({Merge}),
       "leave out this file, folder or glob; may be repeated",
       [](Request &R, Text Name) {
         return append(R.View.Keep.Excluded, Name);
       }},
      {"thread", 0, "PATTERN", allBut({Merge, Labels, Ranks}),
       "only threads of this start function or name, main or child; may be "
       "repeated",
       [](Request &R, Text Name) { return append(R.Threads, Name); }},
      {"label", 0, "PATTERN", allBut({Merge, Time, Threads, Ranks}),
       "only the counts with this label or glob; may be repeated",
       [](Request &R, Text Name) { return append(R.Labels, Name); }},
      {"rank", 0, "PATTERN", allBut({Merge, Time, Threads, Labels}),
       "only the counts of this MPI rank or glob; may be repeated",
       [](Request &R, Text Name) { return append(R.Ranks, Name); }},
      {"no-system", 0, nullptr, allBut({Merge, Labels}),
       "hide the functions of system headers",
       [](Request &R, Text) { return set(R.View.Keep.HideSystem, true); }},
      {"system",
       0,
       nullptr,
       {Report, Coverage, Decisions, Export, Html},
       "count system headers in coverage too",
       [](Request &R, Text) {
         return set(R.View.Coverage.SystemHeaders, true);
       }},
      {"fold-templates",
       0,
       nullptr,
       {Report, Functions},
       "sum the instances of a template into one row",
       [](Request &R, Text) { return set(R.View.FoldTemplates, true); }},
      {"never-ran",
       0,
       nullptr,
       {Functions, Blocks, Loops, Branches},
       "list what never ran instead",
       [](Request &R, Text) { return set(R.View.NeverRan, true); }},
      {"min-count",
       0,
       "N",
       {Branches},
       "only branches reached at least N times",
       [](Request &R, Text N) { return setWholeNumber(R.View.MinCount, N); }},
      {"path-map", 0, "FROM=TO", allBut({Merge}),
       "sources compiled in the folder FROM are now in TO; may be repeated",
       addMapping},
      {"built", 0, "PATH", allBut({Merge, Watch, Threads, Labels, Ranks}),
       "add the code that never ran from this object, archive, program or "
       "build folder; may be repeated",
       [](Request &R, Text Path) {
         R.View.Coverage.HasBuiltCode = true;
         return append(R.Built, Path);
       }},
      {"patch",
       0,
       "FILE",
       {Coverage, Decisions, Labels, Export},
       "only the lines that this unified diff adds or changes, or for labels "
       "the tests that it may affect; - is standard "
       "input",
       setPatch},
      {"filter",
       0,
       "RUNNER",
       {Labels},
       "print a filter that skips the other tests: for ctest (its -E), "
       "ctest-file, gtest or catch2",
       setFilter},
      {"no-assert-branches",
       0,
       nullptr,
       {Report, Coverage, Decisions, Export, Html},
       "leave the branches of assert out of coverage",
       [](Request &R, Text) {
         return set(R.View.Coverage.AssertBranches, false);
       }},
      {"ignore-exclusions",
       0,
       nullptr,
       {Report, Coverage, Decisions, Export, Html},
       "ignore LCOV_EXCL and GCOVR_EXCL comments",
       [](Request &R, Text) {
         return set(R.View.Coverage.ObeyComments, false);
       }},
      {"mcdc",
       0,
       "KIND",
       {Coverage, Decisions, Export, Html},
       "judge MC/DC by unique-cause (the default) or by masking",
       setMcdc},
      {"fail-under",
       0,
       "PERCENT",
       {Report, Coverage},
       "exit with 1 if a smaller share of the lines ran",
       [](Request &R, Text Goal) { return setGoal(R.Goals.Lines, Goal); }},
      {"fail-under-functions",
       0,
       "PERCENT",
       {Coverage},
       "the same for functions",
       [](Request &R, Text Goal) { return setGoal(R.Goals.Functions, Goal); }},
      {"fail-under-branches",
       0,
       "PERCENT",
       {Coverage},
       "the same for branches",
       [](Request &R, Text Goal) { return setGoal(R.Goals.Branches, Goal); }},
      {"fail-under-mcdc",
       0,
       "PERCENT",
       {Coverage, Decisions},
       "exit with 1 if a smaller share of the conditions was shown to decide "
       "alone",
       [](Request &R, Text Goal) { return setGoal(R.Goals.Conditions, Goal); }},
      {"threshold",
       0,
       "PERCENT",
       {Diff},
       "exit with 1 if the total cost grew by more",
       [](Request &R, Text Most) { return setGrowth(R.Limits.Total, Most); }},
      {"function-threshold",
       0,
       "PERCENT",
       {Diff},
       "the same for the cost of any one function",
       [](Request &R, Text Most) {
         return setGrowth(R.Limits.Function, Most);
       }},
      {"least-share",
       0,
       "PERCENT",
       {Diff},
       "let --function-threshold ignore functions with less of the total; 1 by "
       "default",
       setLeastShare},
      {"despite",
       0,
       "KIND",
       {Report, Coverage, Decisions, Diff},
       "let a gate pass despite a note of this kind, which its error names",
       addDespite},
      {"interval",
       0,
       "SECONDS",
       {Watch},
       "time between frames (default 1)",
       [](Request &R, Text Time) { return setSeconds(R.Interval, Time); }},
      {"no-samples",
       0,
       nullptr,
       {Record},
       "record only counts, and never stop a thread",
       [](Request &R, Text) { return set(R.WithoutSamples, true); }},
      {"send",
       0,
       "URL",
       {Record},
       "send each window to Pyroscope; -o is the folder in which they wait",
       [](Request &R, Text Address) {
         return Address.contains("?") && Address.contains("name=")
                    ? set(R.Send, Address)
                    : createStringError("an address such as "
                                        "http://HOST:4040/ingest?name=APP");
       }},
      {"seconds",
       0,
       "N",
       {Record},
       "the length of a window",
       [](Request &R, Text Time) { return setSeconds(R.Seconds, Time); }},
      {"count",
       0,
       "N",
       {Watch, Record},
       "stop after N frames, or N windows that %n in OUT numbers",
       [](Request &R, Text N) { return setWholeNumber(R.Frames, N); }},
      {"subtract",
       0,
       "EARLIER",
       {Merge},
       "take off an earlier state of the profiles; may be repeated",
       [](Request &R, Text Path) { return append(R.Subtracted, Path); }},
      {"drop-old-builds",
       0,
       nullptr,
       {Merge},
       "leave out the builds that a rebuild replaced",
       [](Request &R, Text) { return set(R.DropOldBuilds, true); }},
      {"show-arguments",
       0,
       nullptr,
       {Export, Html},
       "include the arguments of the runs",
       [](Request &R, Text) { return set(R.ShowsArguments, true); }},
      {"all-builds", 0, nullptr, allBut({Merge}),
       "include the builds that a rebuild replaced",
       [](Request &R, Text) { return set(R.AllBuilds, true); }},
      {"width", 0, "N", Views, "fit tables into N columns; 0 never shortens",
       [](Request &R, Text N) { return setWholeNumber(R.Width, N); }},
      {"help", 'h', nullptr, allBut({}), "show this help",
       [](Request &R, Text) { return set(R.Help, true); }},
      {"version",
       0,
       nullptr,
       {Report},
       "show the version",
       [](Request &R, Text) { return set(R.Version, true); }},
  };
  return Options;
}

std::string listSortKeys(Command Action) {
  std::vector<StringRef> Names;
  for (SortKey Key : infoOf(Action).SortKeys)
    append_range(Names, Key == SortKey::Amount ? measureNames()
                                               : std::vector{nameOf(Key)});
  return alternatives(Names);
}

} // namespace profcc
