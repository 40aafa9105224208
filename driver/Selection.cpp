#include "driver/Selection.h"

#include "compat/ClangBasic.h"

#include "clang/Basic/ProfileList.h"
#include "llvm/Support/GlobPattern.h"

#include <filesystem>

using namespace llvm;
using clang::ProfileList;

namespace profcc {
namespace {

/// The ways in which a user or clang may have named the file.
std::array<std::string, 3> namesOf(StringRef File) {
  std::error_code Ignored;
  std::string Relative =
      std::filesystem::path(File.str())
          .lexically_proximate(std::filesystem::current_path(Ignored));
  return {File.str(), Relative, "./" + Relative};
}

class GlobSet {
public:
  /// The texts must outlive the set.
  Error add(StringRef Option, ArrayRef<std::string> Texts) {
    for (const std::string &Text : Texts) {
      Expected<GlobPattern> Glob =
          GlobPattern::create(Text, /*MaxSubPatterns=*/1024);
      if (!Glob)
        return createFileError(Option + "=" + Text, Glob.takeError());
      Globs.push_back(std::move(*Glob));
    }
    return Error::success();
  }

  bool empty() const { return Globs.empty(); }

  /// Whether a glob matches a name of the file, or its last components.
  bool matches(StringRef File) const {
    auto Matches = [&](StringRef Name) {
      return any_of(Globs, [&](auto &Glob) { return Glob.match(Name); });
    };
    for (StringRef Tail = File; !Tail.empty(); Tail = Tail.split('/').second)
      if (Matches(Tail))
        return true;
    return !empty() && any_of(namesOf(File), Matches);
  }

private:
  std::vector<GlobPattern> Globs;
};

/// Reads -fprofile-list as clang does for its source-based instrumentation.
bool allows(const ProfileList &List, StringRef Function, StringRef File) {
  constexpr auto Section = compat::SourceBasedProfile;
  if (List.isEmpty())
    return true;
  auto Verdict = List.isFunctionExcluded(Function, Section);
  for (const std::string &Name : namesOf(File))
    if (!Verdict)
      Verdict = List.isFileExcluded(Name, Section);
  return Verdict.value_or(List.getDefault(Section)) == ProfileList::Allow;
}

} // namespace

Expected<Selector> makeSelector(const Settings &Wanted,
                                std::shared_ptr<const ProfileList> List) {
  GlobSet Include, Exclude;
  if (Error Problem = Include.add("--prof-include", Wanted.Include))
    return Problem;
  if (Error Problem = Exclude.add("--prof-exclude", Wanted.Exclude))
    return Problem;
  if (Include.empty() && Exclude.empty() && !List)
    return Selector();
  return [=](StringRef Function, StringRef File) {
    return (Include.empty() || Include.matches(File)) &&
           !Exclude.matches(File) && (!List || allows(*List, Function, File));
  };
}

} // namespace profcc
