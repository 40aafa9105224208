#include "reader/profile/Notes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Chrono.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace profcc {
namespace {

/// Old builds are worth dropping from this size on.
constexpr std::uint64_t ManyBytes = 256 << 10;

std::string counted(std::uint64_t N, StringRef One, StringRef Many) {
  return (Twine(N) + " " + (N == 1 ? One : Many)).str();
}

/// The file names of some builds. A note shows only the first few.
class NameList {
public:
  void add(const StoredBuild &Build) {
    StringRef Path = Build.Images.empty()
                         ? StringRef()
                         : StringRef(Build.Images.begin()->first);
    Names.insert(Path.empty() ? "an unnamed image" : sys::path::filename(Path));
  }
  bool empty() const { return Names.empty(); }
  std::string text() const {
    constexpr std::size_t Shown = 3;
    std::string Text = join(Names.getArrayRef().take_front(Shown), ", ");
    if (Names.size() > Shown)
      Text += formatv(" and {0} more", Names.size() - Shown);
    return Text;
  }

private:
  SetVector<StringRef> Names;
};

std::string shellWord(StringRef Argument) {
  std::string Text;
  raw_string_ostream Out(Text);
  sys::printArg(Out, Argument, /*Quote=*/false);
  return Text;
}

std::string timeOf(std::uint64_t Nanoseconds) {
  return formatv("{0:%Y-%m-%d %H:%M:%S}",
                 sys::TimePoint<>(std::chrono::nanoseconds(Nanoseconds)));
}

std::uint64_t unfinishedCounting(const StoredBuild &Build) {
  // A flag is set at once, so killing a process with only flags loses nothing.
  return Build.Threads.empty() ? 0 : Build.unfinished();
}

bool isSaturated(const StoredBuild &Build) {
  // Summing takes memory, and is needed only if the highest counts could do it.
  std::uint64_t Bound = 0;
  for (const auto &[Kind, Counts] : Build.Threads)
    if (!Counts.Counters.empty())
      Bound = SaturatingAdd(Bound, std::ranges::max(Counts.Counters));
  if (Bound != UINT64_MAX)
    return false;
  StoredCounts Sum;
  for (const auto &[Kind, Counts] : Build.Threads)
    Sum.add(Counts);
  return is_contained(Sum.Counters, UINT64_MAX);
}

/// A reason for a note.
struct Cause {
  const char *Kind;
  /// How many processes or threads of a build it concerns, or when it happened.
  /// 0 if the note does not apply to the build.
  std::uint64_t (*HowMany)(const StoredBuild &);
  /// {0} stands for the images, {1} for that many processes, {2} for that many
  /// threads, {3} for that time, {4} for StoppedThread, and {5} for that many
  /// runs.
  const char *Text;
  std::uint8_t Effects = Note::CutOff;
};

constexpr const char *StoppedThread =
    "the counts of the code that a thread was in may be off by 1, or in a long "
    "loop by up to 65,536";

using B = const StoredBuild &;
constexpr Cause Causes[] = {
    {"lost", [](B Build) { return Build.Totals.Lost; },
     "the counts of {2} in {0} are missing, as the profile could not be "
     "written: these are a lower bound"},
    {"missing-runs", [](B Build) { return Build.Cut.MissingRuns; },
     "the counts of {5} that had not exited are missing, as the profile was "
     "copied or moved without its hidden .live folder: these are a lower "
     "bound; "
     "'profread merge' makes a whole copy"},
    {"removed",
     [](B Build) -> std::uint64_t { return Build.Cut.MayPredateRemoval; },
     "the profile was removed, perhaps after this run of {0} had ended; the "
     "next run starts from zero",
     0},
    {"saturated", [](B Build) -> std::uint64_t { return isSaturated(Build); },
     "a counter of {0} is saturated at 2^64 - 1, so the counts that depend on "
     "it are not exact",
     0},
    {"wrapped", [](B Build) { return Build.Totals.Wraps; },
     "a counter of {0} went past 2^64 - 1 and began again from 0, so the "
     "counts that depend on it are wrong",
     Note::CutOff | Note::Wrapped},
    {"reset", [](B Build) { return Build.Cut.LastReset; },
     "these are the counts since the reset at {3}", 0},
    {"running", [](B Build) { return Build.Cut.Running; },
     "still running: {0}; these are the counts so far, and {4}",
     Note::CutOff | Note::Running},
    {"snapshot",
     [](B Build) {
       const Cuts &Cut = Build.Cut;
       // The note of a running program says as much.
       return Cut.Running ? Cut.Copied : std::max(Cut.Copied, Cut.AtStart);
     },
     "taken while {0} was running: {4}"},
    {"unfinished",
     [](B Build) {
       return Build.Cut.HasUnseenOwner ? 0 : unfinishedCounting(Build);
     },
     "{1} of {0} did not reach exit (a signal, _exit or exec): all that had "
     "finished is counted, but {4}"},
    {"unfinished",
     [](B Build) {
       return Build.Cut.HasUnseenOwner ? unfinishedCounting(Build) : 0;
     },
     "{1} of {0} did not reach exit, or may be running in another container or "
     "on another machine: {4}"},
    {"exit-in-handler", [](B Build) { return Build.Totals.InHandler; },
     "{1} of {0} called exit from a signal handler: {4}"},
    {"exit-beside-threads", [](B Build) { return Build.Totals.BesideThreads; },
     "{1} of {0} called exit while another thread was running: {4}"},
    {"earlier-flags",
     [](B Build) -> std::uint64_t { return Build.Cut.LacksFlags; },
     "a flag is set only once, so code of {0} that had run before these counts "
     "began may show as never run; 'profread reset' clears the flags for "
     "programs that start after it",
     Note::LacksFlags},
};

} // namespace

Note describeOldBuilds(const Contents &Catalog, const BuildSet &Old,
                       ArrayRef<std::string> Paths) {
  NameList Names;
  std::uint64_t Bytes = 0;
  for (std::uint64_t Key : Old) {
    Names.add(Catalog.at(Key));
    Bytes = SaturatingAdd(Bytes, Catalog.at(Key).Bytes);
  }
  std::string Text =
      formatv("left out {0} of {1} (--all-builds includes all)",
              counted(Old.size(), "older build", "older builds"), Names.text());
  if (Bytes >= ManyBytes)
    Text += formatv("; to free {0:F1} MB, run: profread merge "
                    "--drop-old-builds -o {1} {1}",
                    static_cast<double>(Bytes) / 1e6,
                    Paths.size() == 1 ? shellWord(Paths.front()) : "PROFILE");
  return {"old-builds", Text};
}

std::vector<Note> describeInexactness(const Contents &Builds) {
  std::vector<Note> Notes;
  for (const Cause &Each : Causes) {
    NameList Names;
    // A process shows in each of its images, so these are not summed.
    std::uint64_t Most = 0;
    for (const auto &[Key, Build] : Builds) {
      if (std::uint64_t Number = Each.HowMany(Build)) {
        Names.add(Build);
        Most = std::max(Most, Number);
      }
    }
    if (Most != 0)
      Notes.push_back({Each.Kind,
                       formatv(Each.Text, Names.text(),
                               counted(Most, "process", "processes"),
                               counted(Most, "thread", "threads"), timeOf(Most),
                               StoppedThread, counted(Most, "run", "runs")),
                       Each.Effects});
  }
  return Notes;
}

std::optional<Note> describeSharedFlags(const Contents &Builds) {
  NameList Names;
  for (const auto &[Key, Build] : Builds)
    if (!Build.Flags.empty())
      Names.add(Build);
  if (Names.empty())
    return std::nullopt;
  return Note{"shared-flags",
              "left out the code of " + Names.text() +
                  " that was built with --prof-counters=covered, as flags do "
                  "not say which thread set them"};
}

} // namespace profcc
