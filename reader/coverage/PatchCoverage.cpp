#include "reader/coverage/PatchCoverage.h"

#include "reader/coverage/Patch.h"
#include "reader/coverage/Remarks.h"
#include "reader/load/Structure.h"
#include "reader/sources/SourceText.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace profcc {
namespace {

using FileIndices = SmallVector<std::uint32_t, 1>;

/// Finds the files of the model that a diff names. The diff does not say which
/// folder its names start from.
class FileFinder {
public:
  explicit FileFinder(const Model &M);
  /// More than one file means that the name is ambiguous.
  FileIndices find(const PatchedFile &Patched) const;

private:
  FileIndices endingWith(StringRef Name, StringRef NotBelow) const;

  const Model &M;
  FileLocator Locator;
  SmallString<256> CurrentFolder;
  std::vector<std::string> Identities; ///< Of each of the model's files.
  StringMap<std::uint32_t> ByIdentity;
};

FileFinder::FileFinder(const Model &M) : M(M) {
  std::ignore = sys::fs::current_path(CurrentFolder);
  for (auto [Index, File] : enumerate(M.Files))
    ByIdentity[Identities.emplace_back(Locator.locate(File.Path).Identity)] =
        Index;
}

FileIndices FileFinder::endingWith(StringRef Name, StringRef NotBelow) const {
  std::string Ending = "/" + sys::path::remove_leading_dotslash(Name).str();
  FileIndices Found;
  for (auto [Index, Path] : enumerate(Identities)) {
    if (!Path.ends_with(Ending) || M.Files[Index].IsSystem)
      continue;
    if (NotBelow.empty() || !StringRef(Path).starts_with(NotBelow) ||
        !sys::fs::exists(Path))
      Found.push_back(Index);
  }
  return Found;
}

FileIndices FileFinder::find(const PatchedFile &Patched) const {
  // Most diffs start from the current folder, or from one that holds it.
  std::string Checkout;
  for (const std::string &Name : Patched.Names) {
    for (StringRef Folder = CurrentFolder; !Folder.empty();
         Folder = sys::path::parent_path(Folder)) {
      SmallString<256> Path(sys::path::is_absolute(Name) ? "" : Folder);
      sys::path::append(Path, Name);
      auto Known = ByIdentity.find(Locator.locate(Path).Identity);
      if (Known != ByIdentity.end())
        return {Known->second};
      if (sys::fs::exists(Path)) {
        Checkout = Folder.rtrim('/').str() + "/";
        break;
      }
    }
  }
  // Otherwise the program was built in another checkout. If util.c is here but
  // was not built, lib/util.c beside it must not be taken for it.
  for (const std::string &Name : Patched.Names)
    if (FileIndices Found = endingWith(Name, Checkout); !Found.empty())
      return Found;
  return {};
}

bool isCompiledByItself(StringRef Name) {
  return is_contained({".c", ".cc", ".cpp", ".cxx", ".c++", ".C", ".cppm"},
                      sys::path::extension(Name));
}

bool isHeader(StringRef Name) {
  return is_contained({".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl",
                       ".ipp", ".tcc", ".def"},
                      sys::path::extension(Name));
}

/// Where the file is in this checkout, or else its name.
std::string pathHere(const PatchedFile &Patched) {
  SmallString<256> Current;
  std::ignore = sys::fs::current_path(Current);
  for (const std::string &Name : Patched.Names)
    for (StringRef Folder = Current; !Folder.empty();
         Folder = sys::path::parent_path(Folder)) {
      SmallString<256> Path(sys::path::is_absolute(Name) ? "" : Folder);
      sys::path::append(Path, Name);
      if (sys::fs::exists(Path))
        return Path.str().str();
    }
  return Patched.Names.back();
}

bool passes(const Filter &Keep, const std::string &Path) {
  Model OfOneFile;
  OfOneFile.Files.emplace_back().Path = Path;
  return !selectFiles(OfOneFile, Keep).empty();
}

bool isNewerThanProfiles(const std::string &Path, const Model &M) {
  sys::fs::file_status Status;
  std::optional<sys::TimePoint<>> Newest;
  for (const Build &Image : M.Source->Counts.Builds)
    if (!sys::fs::status(Image.Profile, Status))
      Newest =
          std::max(Newest, std::optional(Status.getLastModificationTime()));
  return Newest && !sys::fs::status(Path, Status) &&
         Status.getLastModificationTime() > *Newest;
}

/// Blanks, line endings and encodings do not move lines.
std::string essenceOf(StringRef Line) {
  std::string Essence;
  copy_if(Line, std::back_inserter(Essence),
          [](char C) { return isPrint(C) && C != ' '; });
  return Essence;
}

void compareTexts(const SourceFile &File, const PatchedFile &Patched,
                  Remarks &Doubted) {
  std::optional<SourceText> Source = expectedToOptional(readSource(File));
  if (!Source)
    return;
  for (const auto &[Line, Text] : Patched.Added)
    if (Line == 0 || Line > Source->Lines.size() ||
        essenceOf(Source->Lines[Line - 1]) != essenceOf(Text))
      return Doubted.add("patch-differs",
                         File.Path + ":" + Twine(Line) +
                             " is not the line that the patch adds; the patch "
                             "must end at the revision that was built");
}

/// For a file that the model lacks. It has no digest, so its time must serve.
void checkUnknown(const PatchedFile &Patched, const Model &M,
                  const Filter &Keep, const CoverageOptions &Options,
                  Remarks &Noted, Remarks &Doubted) {
  const std::string &Name = Patched.Names.back();
  if (!isCompiledByItself(Name) && !isHeader(Name))
    return;
  std::string Path = pathHere(Patched);
  if (!passes(Keep, Path))
    return;
  std::string Lacks = "the patch changes " + Name + ", which is not in the ";
  if (isCompiledByItself(Name) && !Options.HasBuiltCode)
    Doubted.add("patch-unknown",
                Lacks + "profile; --built adds the files that were compiled "
                        "but never ran, and --exclude leaves one out");
  else if (isNewerThanProfiles(Path, M))
    Doubted.add("patch-newer", "the patch changes " + Name +
                                   ", which is newer than the profile; build "
                                   "and run the tests again");
  else if (isCompiledByItself(Name))
    Noted.add("patch-unbuilt", Lacks + "build or has no code");
}

Error narrow(CoverageReport &Report, const Model &M, const Filter &Keep,
             const CoverageOptions &Options, StringRef Text) {
  Expected<std::vector<PatchedFile>> Patch = parsePatch(Text);
  if (!Patch)
    return Patch.takeError();

  Remarks Noted, Doubted;
  if (Text.trim().empty())
    Noted.add("patch-empty", "the patch is empty, as it also is if the "
                             "command that was to write it failed");
  FileFinder Finder(M);
  std::vector<const PatchedFile *> ByFile(M.Files.size());
  for (const PatchedFile &Patched : *Patch) {
    const std::string &Name = Patched.Names.back();
    FileIndices Found = Finder.find(Patched);
    if (Found.size() > 1)
      return createStringError(Name + " may be " + M.Files[Found[0]].Path +
                               " or " + M.Files[Found[1]].Path +
                               "; run profread in the folder that the diff "
                               "starts from, with --path-map if need be");
    if (!Found.empty())
      ByFile[Found.front()] = &Patched;
    else
      checkUnknown(Patched, M, Keep, Options, Noted, Doubted);
  }

  auto IsUnchanged = [&](SourceLine Where) {
    return !ByFile[Where.File] ||
           !ByFile[Where.File]->Added.contains(Where.Line);
  };
  for (FileCoverage &File : Report.Files) {
    if (ByFile[File.File])
      compareTexts(M.Files[File.File], *ByFile[File.File], Doubted);
    File.dropLines([&](auto Line) { return IsUnchanged({File.File, Line}); });
  }
  std::erase_if(Report.Excluded, IsUnchanged);
  Report.PatchedAway =
      std::erase_if(Report.Files, [](auto &F) { return F.Lines.empty(); }) &&
      Report.Files.empty();
  Noted.appendTo(Report.Notes);
  Doubted.appendTo(Report.Notes);
  Doubted.appendTo(Report.Doubts);
  return Error::success();
}

} // namespace

Error narrowToPatch(CoverageReport &Report, const Model &M, const Filter &Keep,
                    const CoverageOptions &Options) {
  StringRef Path = Options.Patch;
  auto Buffer = errorOrToExpected(MemoryBuffer::getFileOrSTDIN(Path));
  Error Failure = Buffer
                      ? narrow(Report, M, Keep, Options, (*Buffer)->getBuffer())
                      : Buffer.takeError();
  if (Failure)
    return createStringError((Path == "-" ? "standard input" : Path) + ": " +
                             toString(std::move(Failure)));
  return Error::success();
}

} // namespace profcc
