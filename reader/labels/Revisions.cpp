#include "reader/labels/Revisions.h"

#include "reader/sources/SourceText.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace profcc {
namespace {

using NumberedLines = std::map<std::uint32_t, StringRef>;
/// Without their LF, but with any CR.
using LineTexts = std::vector<std::string>;

bool hasLines(const LineTexts &Text, const NumberedLines &Wanted) {
  return all_of(Wanted, [&](const auto &Each) {
    return Each.first - 1 < Text.size() &&
           StringRef(Text[Each.first - 1]).rtrim('\r') == Each.second;
  });
}

LineTexts replaceLines(const LineTexts &From, const NumberedLines &Dropped,
                       const NumberedLines &Gained) {
  StringRef Return = StringRef(From.front()).ends_with("\r") ? "\r" : "";
  LineTexts To;
  auto Gain = [&] {
    while (Gained.contains(To.size() + 1))
      To.push_back((Gained.at(To.size() + 1) + Return).str());
  };
  Gain();
  for (auto [Index, Line] : enumerate(From)) {
    if (!Dropped.contains(Index + 1))
      To.push_back(Line);
    Gain();
  }
  return To;
}

Revision revisionOf(const LineTexts &Lines, const NumberedLines &Own) {
  auto Numbers = make_first_range(Own);
  return {join(Lines, "\n"), {Numbers.begin(), Numbers.end()}};
}

/// A patch may add or remove the ending of the last line.
bool wasCompiled(StringRef Text, const SourceFile &File) {
  std::string Bare = Text.rtrim('\r').str();
  return File.Digests.size() == 1 &&
         any_of(std::array{Bare + "\n", Bare + "\r\n", Bare},
                [&](const std::string &Whole) {
                  std::array<std::uint8_t, 16> Digest =
                      MD5::hash(arrayRefFromStringRef(Whole));
                  return Digest == File.Digests.front();
                });
}

} // namespace

std::vector<RevisionPair> findRevisions(const SourceFile &File,
                                        const PatchedFile &Patched) {
  sys::fs::file_status Status;
  if (sys::fs::status(File.Path, Status) || !sys::fs::is_regular_file(Status) ||
      Status.getSize() > MaxSourceSize)
    return {};
  auto Buffer = MemoryBuffer::getFile(File.Path);
  if (!Buffer)
    return {};
  StringRef Text = (*Buffer)->getBuffer();
  // A CR alone ends a line for the compiler, but not for diff.
  if (Text.count('\r') != Text.count("\r\n"))
    return {};
  Text.consume_back("\n");
  LineTexts OnDisk;
  for (StringRef Line : split(Text, '\n'))
    OnDisk.push_back(Line.str());
  if (OnDisk.empty())
    return {};

  std::vector<RevisionPair> Found;
  auto Try = [&](const LineTexts &Before, const LineTexts &After) {
    if (!hasLines(Before, Patched.Removed) ||
        !hasLines(Before, Patched.Context) || !hasLines(After, Patched.Added))
      return;
    Revision Old = revisionOf(Before, Patched.Removed),
             New = revisionOf(After, Patched.Added);
    if (wasCompiled(Old.Text, File))
      Found.push_back({Old, New});
    else if (wasCompiled(New.Text, File))
      Found.push_back({New, Old});
  };
  Try(replaceLines(OnDisk, Patched.Added, Patched.Removed), OnDisk);
  Try(OnDisk, replaceLines(OnDisk, Patched.Removed, Patched.Added));
  return Found;
}

} // namespace profcc
