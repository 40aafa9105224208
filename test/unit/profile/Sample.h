// Small profiles for tests, made without a compiler.

#ifndef PROFCC_TEST_UNIT_PROFILE_SAMPLE_H
#define PROFCC_TEST_UNIT_PROFILE_SAMPLE_H

#include "reader/profile/Contents.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

namespace profcc::sample {

/// A build that ran once. It has a module of two counters and one of three
/// flags, whose descriptions are made from Name.
inline StoredBuild build(const std::string &Name, const std::string &Path,
                         std::uint64_t Start,
                         std::vector<std::uint64_t> Counters = {5, 7}) {
  StoredBuild Build;
  Build.Images[Path] = Start;
  Build.Executions[Path + '\0'] = {Start, 1};
  Build.Totals = {{1, 1, 0, 0}};
  Build.Record.CountersSize = 16;
  Build.Record.FlagsSize = 3;
  auto AddModule = [&](std::uint16_t Width, std::uint32_t Count,
                       const std::string &Text) {
    std::vector<std::uint8_t> Payload(Text.begin(), Text.end());
    Build.Modules.push_back(
        {{ModuleHeader::ExpectedMagic, ModuleHeader::CurrentVersion, Width,
          Count, static_cast<std::uint32_t>(Text.size()), 0,
          llvm::xxh3_64bits(Text)},
         0,
         Payload});
  };
  AddModule(8, 2, Name);
  AddModule(1, 3, "shared");
  if (!Counters.empty())
    Build.Threads[0].Counters = std::move(Counters);
  Build.Flags = {1, 0, 1};
  return Build;
}

inline std::string bytesOf(const std::vector<StoredBuild> &Builds) {
  Contents All;
  for (const StoredBuild &Build : Builds)
    All[Build.key()] = Build;
  std::string Bytes;
  llvm::raw_string_ostream Out(Bytes);
  llvm::cantFail(writeContents(All, Out));
  return Bytes;
}

/// A scratch folder, removed with this object.
class Folder {
public:
  Folder() { check(llvm::sys::fs::createUniqueDirectory("profcc", Path)); }
  ~Folder() { check(llvm::sys::fs::remove_directories(Path)); }

  std::string path(llvm::StringRef Name) const {
    return (Path + "/" + Name).str();
  }
  std::string save(llvm::StringRef Name, llvm::StringRef Bytes) const {
    std::error_code Problem;
    llvm::raw_fd_ostream(path(Name), Problem) << Bytes;
    check(Problem);
    return path(Name);
  }
  std::string load(llvm::StringRef Name) const {
    auto File = llvm::MemoryBuffer::getFile(path(Name));
    check(File.getError());
    return (*File)->getBuffer().str();
  }

private:
  static void check(std::error_code Problem) {
    if (Problem)
      llvm::report_fatal_error(llvm::errorCodeToError(Problem));
  }

  llvm::SmallString<64> Path;
};

} // namespace profcc::sample

#endif
