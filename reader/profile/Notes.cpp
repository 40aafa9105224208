#include "reader/profile/Notes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace profcc {
namespace {

/// Old builds are worth dropping from this size on.
constexpr std::uint64_t MuchRoom = 256 << 10;

std::string counted(std::uint64_t N, StringRef One, StringRef Many) {
  return (Twine(N) + " " + (N == 1 ? One : Many)).str();
}

/// The file names of some builds, of which a line has room for a few.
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
  if (Bytes >= MuchRoom)
    Text += formatv("; to free {0:F1} MB, run: profread merge "
                    "--drop-old-builds -o {1} {1}",
                    static_cast<double>(Bytes) / 1e6,
                    Paths.size() == 1 ? shellWord(Paths.front()) : "PROFILE");
  return {"old-builds", Text};
}

std::vector<Note> describeInexactness(const Contents &Builds) {
  NameList Lost, Saturated, Running, Unfinished;
  // One thread or process shows in each of its images, so these are not summed.
  std::uint64_t LostThreads = 0, UnfinishedProcesses = 0;
  for (const auto &[Key, Build] : Builds) {
    const layout::Tally &Totals = Build.Totals;
    if (Totals.Lost)
      Lost.add(Build);
    LostThreads = std::max(LostThreads, Totals.Lost);
    if (is_contained(Build.Counters, UINT64_MAX))
      Saturated.add(Build);
    if (Build.IsRunning) {
      Running.add(Build);
    } else if (Totals.Started > Totals.Finished && !Build.Counters.empty()) {
      Unfinished.add(Build);
      UnfinishedProcesses =
          std::max(UnfinishedProcesses, Totals.Started - Totals.Finished);
    }
  }

  std::vector<Note> Notes;
  if (!Lost.empty())
    Notes.push_back(
        {"lost",
         formatv("the counts of {0} in {1} are missing, as the profile "
                 "could not be written: these are a lower bound",
                 counted(LostThreads, "thread", "threads"), Lost.text())});
  if (!Saturated.empty())
    Notes.push_back(
        {"saturated", formatv("a counter of {0} is saturated at 2^64 - 1, so "
                              "the counts that depend on it are not exact",
                              Saturated.text())});
  if (!Running.empty())
    Notes.push_back(
        {"running",
         formatv("still running: {0}; these are the counts so far, and a busy "
                 "thread's current pass or loop may be missing",
                 Running.text())});
  if (!Unfinished.empty())
    Notes.push_back(
        {"unfinished",
         formatv("{0} of {1} did not reach exit (a signal, _exit or exec): the "
                 "counts are kept, but a thread that was stopped between two "
                 "calls may be off by its last pass or loop",
                 counted(UnfinishedProcesses, "process", "processes"),
                 Unfinished.text())});
  return Notes;
}

} // namespace profcc
