#include "reader/cli/Run.h"

#include "reader/calls/InclusiveCost.h"
#include "reader/cli/Input.h"
#include "reader/cli/Recording.h"
#include "reader/cli/SampledRun.h"
#include "reader/exports/Exports.h"
#include "reader/exports/Profdata.h"
#include "reader/html/Html.h"
#include "reader/html/LineLabels.h"
#include "reader/load/Bodies.h"
#include "reader/profile/Baseline.h"
#include "reader/profile/Merge.h"
#include "reader/sources/Files.h"
#include "reader/tasks/Progress.h"
#include "reader/views/BlocksView.h"
#include "reader/views/BranchesView.h"
#include "reader/views/CallersView.h"
#include "reader/views/ClassicReport.h"
#include "reader/views/CoverageMarkdown.h"
#include "reader/views/DecisionsView.h"
#include "reader/views/FunctionsView.h"
#include "reader/views/LabelsView.h"
#include "reader/views/LoopsView.h"
#include "reader/views/RanksView.h"
#include "reader/views/Report.h"
#include "reader/views/SourceView.h"
#include "reader/views/ThreadsView.h"
#include "reader/views/TimeView.h"
#include "reader/views/TreeView.h"
#include "reader/views/WatchView.h"
#include "reader/views/WholeProfile.h"

#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/raw_ostream.h"

#include <chrono>
#include <thread>

using namespace llvm;

namespace profcc {
namespace {

constexpr std::size_t DefaultCallGraphSize = 50;
/// The first frame of watch does not keep the user waiting for longer.
constexpr double FirstInterval = 0.2;

View viewOf(const Input &Loaded, const Request &R, const Terminal &Out) {
  return {Loaded.M, Loaded.Functions, R.View, Out};
}

Error runReport(const Request &R, const View &V, const Bitcode *Code) {
  std::vector<const Function *> Listed;
  if (R.View.Json)
    showWholeProfile(V);
  else
    Listed = R.Classic ? showClassicReport(V) : showReport(V);

  if (R.Annotate != Annotation::None) {
    printClassicTitle(V.Out, "Annotated LLVM code for the module:");
    // With flags or with no run, no block is listed to choose by.
    bool All = R.Annotate == Annotation::Everything || Listed.empty();
    Code->printAnnotated(V.Out, All ? std::nullopt
                                    : std::optional<FunctionList>(Listed));
  }
  return checkCoverage(V, R.Goals);
}

/// For the formats that show inclusive cost.
Error exportCosts(decltype(writeCallgrind) Write, StringRef Format,
                  raw_ostream &OS, const View &V) {
  if (Error Failure = checkHasCounts(V.Functions, Format))
    return Failure;
  std::unique_ptr Inclusive = InclusiveCost::of(V.M, V.measure());
  ExportOptions Options{V.measure(), *Inclusive, notesOnStacks(*Inclusive)};
  append_range(Options.Notes, V.notesOnMeasure());
  printNotesToStandardError(Options.Notes);
  Write(OS, V.M, V.Functions, Options);
  return Error::success();
}

Error writeCoverage(raw_ostream &OS, ExportFormat Format, const View &V) {
  Expected<CoverageReport> Report = coverageOf(V);
  if (!Report)
    return Report.takeError();
  printNotesToStandardError(Report->Notes);
  if (Format == ExportFormat::Lcov)
    writeLcov(OS, V.M, *Report, LcovVersion::Current);
  else if (Format == ExportFormat::Lcov1)
    writeLcov(OS, V.M, *Report, LcovVersion::First);
  else if (Format == ExportFormat::Sonar)
    writeSonar(OS, V.M, *Report);
  else if (Format == ExportFormat::Cobertura)
    writeCobertura(OS, V.M, *Report);
  else
    writeMarkdown(OS, V, *Report);
  return Error::success();
}

Error writeExport(raw_ostream &OS, const Request &R, const View &V) {
  using enum ExportFormat;
  if (is_contained({Lcov, Lcov1, Cobertura, Sonar, Markdown}, *R.Format))
    return writeCoverage(OS, *R.Format, V);
  if (R.Format == ExportFormat::Callgrind)
    return exportCosts(writeCallgrind, "callgrind's format", OS, V);
  if (R.Format == ExportFormat::Folded)
    return exportCosts(writeFolded, "the folded format", OS, V);
  if (R.Format == ExportFormat::Pprof)
    return exportCosts(writePprof, "pprof's format", OS, V);
  if (R.Format == ExportFormat::Profdata)
    return writeProfdata(OS, V.Functions);
  if (!R.View.Keep.Functions.empty())
    writeFlowGraphs(OS, V.M, V.Functions, V.measure());
  else
    writeCallGraph(OS, V.M, V.Functions, V.measure(),
                   R.View.Top.value_or(DefaultCallGraphSize));
  return Error::success();
}

Error runExport(const Request &R, const View &V) {
  printNotesToStandardError(V.M.Notes);
  if (R.Output.empty() || R.Output == "-")
    return writeExport(V.Out.OS, R, V);
  if (isProfile(R.Output))
    return createStringError(R.Output +
                             ": is a profile, which an export would destroy");

  // The file is opened only once there is something to put in it.
  std::string Text;
  raw_string_ostream Buffer(Text);
  if (Error Failure = writeExport(Buffer, R, V))
    return Failure;
  std::error_code Cause;
  raw_fd_ostream File(R.Output, Cause);
  if (!Cause) {
    File << Text;
    File.close();
    Cause = File.error();
    File.clear_error();
  }
  return Cause ? createStringError(R.Output + ": " + Cause.message())
               : Error::success();
}

Error runHtml(const Request &R, const View &V, const Input &Loaded) {
  Expected<CoverageReport> Covered = coverageOf(V);
  if (!Covered)
    return Covered.takeError();
  printNotesToStandardError(V.M.Notes);
  printNotesToStandardError(Covered->Notes);
  HtmlContents Contents{V.M,      V.Functions, V.Options.Keep,
                        *Covered, V.measure(), V.notesOnMeasure()};
  LineLabels Labels;
  if (!Loaded.Labels.empty())
    if (Error Failure =
            LineLabels::find(*Loaded.Divided, Loaded.Labels, V.M,
                             selectFiles(V.M, V.Options.Keep), R.Mappings)
                .moveInto(Labels))
      return Failure;
  Contents.Labels = &Labels;
  Progress Shown("Writing pages");
  if (Error Failure = writeHtml(R.Output, Contents, [](StringRef Text) {
        diagnose("warning", Text);
      }))
    return Failure;
  Progress::erase();
  V.Out.line("Wrote " + StringRef(R.Output).rtrim('/').str() + "/index.html");
  return Error::success();
}

/// The views, and coverage, load those that they need themselves.
bool needsAllBodies(const Request &R) {
  return R.Action == Command::Html ||
         (R.Format &&
          !is_contained({ExportFormat::Lcov, ExportFormat::Lcov1,
                         ExportFormat::Sonar, ExportFormat::Markdown},
                        *R.Format));
}

/// Leaves one entry for each program, as pages and exports get published.
void dropArguments(std::vector<Execution> &Executions) {
  std::vector<Execution> Programs;
  for (Execution &Each : Executions) {
    Each.Arguments.resize(std::min<std::size_t>(Each.Arguments.size(), 1));
    auto Same =
        std::ranges::find(Programs, Each.Arguments, &Execution::Arguments);
    if (Same == Programs.end())
      Programs.push_back(std::move(Each));
    else
      Same->Runs += Each.Runs;
  }
  Executions = std::move(Programs);
}

/// The commands that read their input once.
Error runView(const Request &R, const Terminal &Out) {
  // The process is about to end, which frees a large model far sooner.
  auto *Loaded = new Input;
  BuryPointer(Loaded);
  if (Error Failure = loadInput(R, *Loaded))
    return Failure;
  if (Error Failure = checkPatterns(R.View.Keep, {&Loaded->M}))
    return Failure;
  if (needsAllBodies(R))
    loadAllBodies(Loaded->M);
  if ((R.Action == Command::Export || R.Action == Command::Html) &&
      !R.ShowsArguments)
    dropArguments(Loaded->M.Executions);

  View V = viewOf(*Loaded, R, Out);
  switch (R.Action) {
  case Command::Functions:
    showFunctions(V);
    return Error::success();
  case Command::Time:
    return showTime(V);
  case Command::Blocks:
    showBlocks(V);
    return Error::success();
  case Command::Loops:
    showLoops(V);
    return Error::success();
  case Command::Branches:
    showBranches(V);
    return Error::success();
  case Command::Callers:
    return showCallers(V, R.Subject);
  case Command::Tree:
    return showTree(V, R.Subject);
  case Command::Source:
    return showSource(V, R.Subject);
  case Command::Coverage:
    return showCoverage(V, R.Goals);
  case Command::Decisions:
    return showDecisions(V, R.Goals);
  case Command::Export:
    return runExport(R, V);
  case Command::Html:
    return runHtml(R, V, *Loaded);
  default:
    return runReport(R, V, Loaded->Code.get());
  }
}

Error runDiff(const Request &R, const Terminal &Out) {
  Expected<Input> Old = loadProfile(R.Paths[0], R);
  if (!Old)
    return Old.takeError();
  Expected<Input> New = loadProfile(R.Paths[1], R);
  if (!New)
    return New.takeError();
  if (Error Failure = checkPatterns(R.View.Keep, {&Old->M, &New->M}))
    return Failure;
  return showDiff(viewOf(*Old, R, Out), viewOf(*New, R, Out), R.Limits);
}

Error runWatch(const Request &R) {
  using Seconds = std::chrono::duration<double>;
  Watcher Rates;
  Input Loaded;
  for (std::size_t Frame = 0;; ++Frame) {
    Seconds Now = std::chrono::steady_clock::now().time_since_epoch();
    if (Error Failure = loadInput(R, Loaded))
      return Failure;
    Progress::disable();
    // The window may have been resized since the last frame.
    Terminal Out = Terminal::standardOutput(R.Width);
    View V = viewOf(Loaded, R, Out);
    if (Frame == 0) {
      if (Error Failure = checkPatterns(R.View.Keep, {&V.M}))
        return Failure;
    } else {
      Rates.showFrame(V, Now.count());
      outs().flush();
      if (Frame == R.Frames || outs().has_error())
        return Error::success();
    }
    Rates.remember(V, Now.count());
    std::this_thread::sleep_for(
        Seconds(Frame == 0 ? std::min(R.Interval, FirstInterval) : R.Interval));
  }
}

Error runMerge(const Request &R) {
  return mergeProfiles(R.Paths, R.Output, {R.DropOldBuilds, R.Subtracted});
}

/// For a view that makes one model after another of the same program.
auto solverFor(const Request &R) {
  return [&R](Model &M, Profile Counts) {
    bool IsFirst = !M.Source;
    Error Failure = solve(M, std::move(Counts), R);
    return Failure || !IsFirst ? std::move(Failure)
                               : checkPatterns(R.View.Keep, {&M});
  };
}

Error runThreads(const Request &R, ArrayRef<std::string> Profiles) {
  ReadOptions Options;
  Options.AllBuilds = R.AllBuilds;
  chooseThreads(Options, R.Threads);
  return showThreads(Profiles, Options, solverFor(R), R.View,
                     Terminal::standardOutput(R.Width));
}

Error runLabelsOrRanks(const Request &R, ArrayRef<std::string> Profiles) {
  ReadOptions Options;
  Options.AllBuilds = R.AllBuilds;
  Expected<DividedProfile> Counts = readDividedProfile(Profiles, Options);
  if (!Counts)
    return Counts.takeError();
  bool ByRank = R.Action == Command::Ranks;
  Expected<ShareOwners> Chosen =
      ByRank ? chooseOwners(*Counts, layout::ShareKind::Rank, R.Ranks)
             : chooseOwners(*Counts, layout::ShareKind::Label, R.Labels);
  if (!Chosen)
    return Chosen.takeError();
  Terminal Out = Terminal::standardOutput(R.Width);
  if (ByRank)
    return showRanks(*Counts, *Chosen, solverFor(R), R.View, Out);
  Expected<CompiledFiles> Code = CompiledFiles::find(*Counts, R.Mappings);
  if (!Code)
    return Code.takeError();
  return showLabels(*Code, {R.Subject, *Chosen, R.FilterFor}, R.View, Out);
}

} // namespace

Error run(const Request &R) {
  if (R.Action == Command::Run)
    runSampled(R);
  // A recording is mostly waiting, beside a command that uses the terminal.
  if (R.Action != Command::Record)
    Progress::enable(std::chrono::seconds(R.Action == Command::Merge ? 0 : 1));
  std::vector<std::string> Profiles = R.Paths;
  if (Profiles.empty())
    Profiles.emplace_back(DefaultProfile);
  if (R.Action == Command::Threads)
    return runThreads(R, Profiles);
  if (R.Action == Command::Labels || R.Action == Command::Ranks)
    return runLabelsOrRanks(R, Profiles);
  if (R.Action == Command::Record)
    return runRecord(R, Profiles.front());
  if (R.Action == Command::Reset)
    return resetProfile(Profiles.front());
  if (R.Action == Command::Merge)
    return runMerge(R);
  if (R.Action == Command::Watch)
    return runWatch(R);
  Terminal Out = Terminal::standardOutput(R.Width);
  return R.Action == Command::Diff ? runDiff(R, Out) : runView(R, Out);
}

} // namespace profcc
