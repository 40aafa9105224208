#include "driver/command/Feedback.h"

#include "driver/feedback/FeedbackIndex.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;

namespace profcc {
namespace {

/// A profile with less on disk is read in a few milliseconds.
constexpr std::uint64_t LeastIndexedSize = 512 << 10;

/// The counts of one profile, from its index if it has one.
class FeedbackSource {
public:
  explicit FeedbackSource(std::string Path) : Path(std::move(Path)) {}
  Error open();
  Expected<RecordedProfile> load(ArrayRef<StringRef> Names);

private:
  bool openIndex();
  Error makeIndex(mode_t Mode);
  Error solve() { return SolvedProfile::read(Path).moveInto(Solved); }

  std::string Path, IndexPath, Stamp;
  std::unique_ptr<MemoryBuffer> Index;
  std::optional<SolvedProfile> Solved;
};

bool FeedbackSource::openIndex() {
  if (!sys::fs::is_regular_file(IndexPath))
    return false;
  auto File = MemoryBuffer::getFile(IndexPath, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (File && lookUp(arrayRefFromStringRef((*File)->getBuffer()), Stamp, {}))
    Index = std::move(*File);
  return Index != nullptr;
}

/// Where no index can be written, each compile solves the profile.
Error FeedbackSource::makeIndex(mode_t Mode) {
  // The compiles that start together wait for the first.
  int Lock = ::open(IndexPath.c_str(),
                    O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, Mode);
  if (Lock < 0)
    return solve();
  std::unique_ptr<int, void (*)(int *)> Unlock(&Lock,
                                               [](int *File) { close(*File); });
  flock(Lock, LOCK_EX);
  if (openIndex())
    return Error::success();
  if (Error Problem = solve(); Problem || Solved->isInUse()) {
    std::ignore = sys::fs::remove(IndexPath);
    return Problem;
  }

  auto File = expectedToOptional(
      sys::fs::TempFile::create(IndexPath + ".%%%%%%%%", Mode));
  if (!File)
    return Error::success();
  raw_fd_ostream Out(File->FD, /*shouldClose=*/false);
  writeIndex(Out, *Solved, Stamp);
  Out.flush();
  consumeError(Out.has_error() ? File->discard() : File->keep(IndexPath));
  Out.clear_error();
  return Error::success();
}

Error FeedbackSource::open() {
  struct stat Status;
  if (stat(Path.c_str(), &Status) < 0 ||
      std::uint64_t(Status.st_blocks) * 512 < LeastIndexedSize)
    return solve();
  SmallString<256> Beside(sys::path::parent_path(Path));
  sys::path::append(Beside, "." + sys::path::filename(Path) + ".index");
  IndexPath = Beside.str();
  // Every change to a file sets its ctime, which no program can set back.
  Stamp =
      formatv("{0} {1} {2} {3}.{4}", PROFCC_VERSION, Status.st_ino,
              Status.st_size, Status.st_ctim.tv_sec, Status.st_ctim.tv_nsec);
  // Whoever cannot read the profile cannot read its index.
  return openIndex() ? Error::success()
                     : makeIndex((Status.st_mode & 0666) | S_IWUSR);
}

Expected<RecordedProfile> FeedbackSource::load(ArrayRef<StringRef> Names) {
  if (Index) {
    if (auto Found =
            lookUp(arrayRefFromStringRef(Index->getBuffer()), Stamp, Names))
      return std::move(*Found);
    std::ignore =
        sys::fs::remove(IndexPath); // The next compile makes a sound one.
  }
  if (Error Problem = Solved ? Error::success() : solve())
    return Problem;
  RecordedProfile Result = Solved->common();
  Result.Functions = Solved->functionsNamed(Names);
  return Result;
}

} // namespace

std::vector<std::string> profilesOf(const Settings &Wanted) {
  std::vector<std::string> Paths;
  for (const std::string &Path : {Wanted.Guide, Wanted.Use})
    if (!Path.empty() && !is_contained(Paths, Path))
      Paths.push_back(Path);
  return Paths;
}

Expected<Options::ProfileLoader>
openProfile(const std::string &Path, std::function<void(Error)> Report) {
  auto Source = std::make_shared<FeedbackSource>(Path);
  if (Error Problem = Source->open())
    return Problem;
  return [=](ArrayRef<StringRef> Names) {
    RecordedProfile Result;
    if (Error Problem = Source->load(Names).moveInto(Result))
      Report(std::move(Problem));
    Result.Path = Path;
    return Result;
  };
}

} // namespace profcc
