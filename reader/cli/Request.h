// What the user asked profread to do.

#ifndef PROFCC_READER_CLI_REQUEST_H
#define PROFCC_READER_CLI_REQUEST_H

#include "reader/labels/TestFilters.h"
#include "reader/sources/Files.h"
#include "reader/views/CoverageView.h"
#include "reader/views/DiffView.h"

namespace profcc {

constexpr const char *DefaultProfile = "llvmprof.out";

enum class Command {
  Report,
  Functions,
  Blocks,
  Loops,
  Branches,
  Callers,
  Tree,
  Source,
  Coverage,
  Decisions,
  Diff,
  Time,
  Watch,
  Threads,
  Labels,
  Ranks,
  Run,
  Record,
  Reset,
  Merge,
  Export,
  Html
};

enum class Annotation { None, Listed, Everything };
enum class ExportFormat {
  Lcov,
  Lcov1,
  Cobertura,
  Sonar,
  Markdown,
  Callgrind,
  Folded,
  Pprof,
  Profdata,
  Dot
};

struct Request {
  Command Action = Command::Report;
  bool Help = false;
  bool Version = false;

  std::string Subject; ///< The FUNCTION or FILE that a command takes first.
  std::vector<std::string> Paths; ///< Profiles, and perhaps a PROGRAM.
  bool AllBuilds = false;
  bool FoldInlined = false;
  std::vector<std::string> Threads, Labels, Ranks; ///< Patterns.
  std::vector<std::string> Built; ///< Where to find code that never ran.
  std::vector<PathMapping> Mappings;

  ViewOptions View;
  std::optional<std::size_t> Width;
  bool Classic = false;
  Annotation Annotate = Annotation::None;
  CoverageGoals Goals;
  Thresholds Limits;
  std::optional<TestRunner> FilterFor;

  double Interval = 1;               ///< Seconds between the frames of watch.
  std::size_t Frames = 0;            ///< 0 means until interrupted.
  std::optional<double> Seconds;     ///< Of each window of record.
  std::vector<std::string> Recorded; ///< The COMMAND of record or run.
  bool WithoutSamples = false;
  std::string Send; ///< The address to which record sends its windows.

  std::optional<ExportFormat> Format;
  std::string Output;
  bool ShowsArguments = false;
  bool DropOldBuilds = false;
  std::vector<std::string> Subtracted;
};

} // namespace profcc

#endif
