#include "driver/command/Preprocessed.h"

#include "driver/command/Frontend.h"
#include "driver/command/Installation.h"
#include "driver/command/Locations.h"

#include "clang/Driver/Types.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/Path.h"

#include <set>
#include <unistd.h>

using namespace llvm;
using clang::CompilerInstance;

namespace profcc {
namespace {

constexpr StringLiteral Opening = "# 1 \"<profcc ", Closing = ">\"";

std::string marker(const Twine &Words) {
  return (Opening + Words + Closing + "\n").str();
}

StringRef inputOf(CompilerInstance &Clang) {
  return Clang.getFrontendOpts().Inputs.front().getFile();
}

bool printsToStandardOutput(CompilerInstance &Clang) {
  return is_contained({"", "-"}, Clang.getFrontendOpts().OutputFile);
}

/// A cache that skips preprocessing watches the files that markers name.
std::string markerNaming(StringRef File) {
  std::string Text;
  raw_string_ostream Out(Text);
  (Out << "# 1 \"").write_escaped(File) << "\"\n";
  return Text;
}

/// Whether the same command would describe other files in another checkout.
bool dependsOnFolder(CompilerInstance &Clang) {
  const clang::CodeGenOptions &CodeGen = Clang.getCodeGenOpts();
  StringRef Folder = CodeGen.DebugCompilationDir;
  clang::SourceManager &Sources = Clang.getSourceManager();
  return sys::path::is_absolute(Folder) &&
         mapPrefix(Folder, CodeGen.DebugPrefixMap) == Folder &&
         std::any_of(Sources.fileinfo_begin(), Sources.fileinfo_end(),
                     [](const auto &File) {
                       return sys::path::is_relative(File.first.getName());
                     });
}

/// The job must have run, so that its sources are known.
Expected<std::string> markersFor(CompilerInstance &Clang,
                                 ArrayRef<std::string> Profiles) {
  const clang::CodeGenOptions &CodeGen = Clang.getCodeGenOpts();
  std::set<std::string> Markers; // In an order that does not vary.
  Markers.insert(marker("folder " + toHex(mapPrefix(CodeGen.DebugCompilationDir,
                                                    CodeGen.DebugPrefixMap))));
  clang::SourceManager &Sources = Clang.getSourceManager();
  for (const auto &[File, Content] :
       make_range(Sources.fileinfo_begin(), Sources.fileinfo_end()))
    if (std::optional<StringRef> Text = Content->getBufferDataIfLoaded())
      for (const std::string &Path :
           spellingsOf(File.getName().str(), CodeGen.DebugPrefixMap))
        Markers.insert(marker("digest " +
                              toHex(MD5::hash(arrayRefFromStringRef(*Text))) +
                              " " + toHex(Path)));

  std::string Text = join(Markers, "");
  for (const std::string &Profile : Profiles) {
    ErrorOr<MD5::MD5Result> Hash = sys::fs::md5_contents(Profile);
    if (!Hash)
      return createFileError(Profile, Hash.getError());
    Text += markerNaming(Profile) + marker("profile " + Hash->digest());
  }
  if (dependsOnFolder(Clang)) {
    Expected<std::string> Notice = findFolderNotice();
    if (!Notice)
      return Notice.takeError();
    Text += markerNaming(*Notice);
  }
  return Text;
}

/// Clang would remove a file of output after an error, but prints all that it
/// can to standard output. So standard output itself is led to a file.
bool executeInto(CompilerInstance &Clang, int File) {
  int Saved = dup(STDOUT_FILENO);
  dup2(File, STDOUT_FILENO);
  bool Succeeded = execute(Clang);
  dup2(Saved, STDOUT_FILENO);
  close(Saved);
  close(File);
  return Succeeded;
}

} // namespace

bool printsStandInForSource(CompilerInstance &Clang, bool NamesLanguage) {
  namespace types = clang::driver::types;
  const clang::FrontendOptions &Frontend = Clang.getFrontendOpts();
  const auto &Output = Clang.getPreprocessorOutputOpts();
  if (Frontend.ProgramAction != clang::frontend::PrintPreprocessedInput ||
      !Output.ShowCPP || Frontend.Inputs.size() != 1 || inputOf(Clang) == "-" ||
      Frontend.DashX.getLanguage() == clang::Language::Asm)
    return false;
  types::ID Kind = types::lookupTypeForExtension(
      sys::path::extension(inputOf(Clang)).substr(1));
  return Output.ShowLineMarkers ||
         (NamesLanguage && printsToStandardOutput(Clang) &&
          types::isDerivedFromC(Kind) && !types::onlyPrecompileType(Kind));
}

Expected<bool> preprocess(CompilerInstance &Clang,
                          ArrayRef<std::string> Profiles) {
  std::string Output = Clang.getFrontendOpts().OutputFile;
  SmallString<128> Printed(Output);
  FileRemover Remover;
  bool Succeeded = false;
  if (printsToStandardOutput(Clang)) {
    int File = -1;
    if (std::error_code Code =
            sys::fs::createTemporaryFile("profcc", "i", File, Printed))
      return createFileError(Printed, Code);
    Remover.setFile(Printed);
    Output = "-";
    Succeeded = executeInto(Clang, File);
  } else {
    Succeeded = execute(Clang);
    if (!Succeeded || !sys::fs::is_regular_file(Output))
      return Succeeded;
  }

  auto Buffer = MemoryBuffer::getFile(Printed);
  if (!Buffer)
    return createFileError(Printed, Buffer.getError());
  Expected<std::string> Markers =
      Succeeded ? markersFor(Clang, Profiles) : std::string();
  if (!Markers)
    return Markers.takeError();
  // The first line must name the source, and scripts look at the last. So our
  // markers stand between two copies of the first.
  StringRef Text = (*Buffer)->getBuffer(), First = Text.split('\n').first;
  if (Error Problem = writeToOutput(Output, [&](raw_ostream &Out) {
        if (Succeeded && First.starts_with("# "))
          Out << First << '\n';
        Out << *Markers << Text;
        return Error::success();
      }))
    return Problem;
  return Succeeded;
}

void adoptOrigin(CompilerInstance &Clang, Options &Passes) {
  if (!Clang.getFrontendOpts().DashX.isPreprocessed() ||
      !sys::fs::is_regular_file(inputOf(Clang)))
    return;
  auto Buffer = MemoryBuffer::getFile(inputOf(Clang));
  if (!Buffer)
    return; // Clang will say so.
  std::string &Folder = Clang.getCodeGenOpts().DebugCompilationDir;
  for (line_iterator Line(**Buffer);
       !Line.is_at_end() && Line->starts_with("# "); ++Line) {
    StringRef Words = *Line;
    if (!Words.consume_front(Opening) || !Words.consume_back(Closing))
      continue;
    std::string Path, Digest;
    // A folder that the user has named for this job stays.
    if (Words.consume_front("folder ") && tryGetFromHex(Words, Path) &&
        sys::fs::equivalent(Folder, "."))
      Folder = Path;
    else if (Words.consume_front("digest ") &&
             tryGetFromHex(Words.take_front(32), Digest) &&
             tryGetFromHex(Words.substr(33), Path))
      copy(Digest, Passes.Digests[Path].begin());
  }
}

} // namespace profcc
