#include "reader/coverage/Folders.h"

#include "llvm/Support/Path.h"

#include <map>
#include <set>

using namespace llvm;

namespace profcc {
namespace {

/// Empty for "/" and ".".
StringRef folderOf(StringRef Path) {
  StringRef Parent = sys::path::parent_path(Path);
  return Parent.empty() && Path != "/" && Path != "." ? "." : Parent;
}

} // namespace

std::vector<FolderCoverage> sumByFolder(const Model &M,
                                        const CoverageReport &Report) {
  struct Folder {
    Coverage Totals;
    std::set<StringRef> Members;
  };
  std::map<StringRef, Folder> Folders;
  for (const FileCoverage &File : Report.Files) {
    Coverage Totals = File.totals();
    for (StringRef Member = M.Files[File.File].Path; !folderOf(Member).empty();
         Member = folderOf(Member)) {
      Folder &Holder = Folders[folderOf(Member)];
      Holder.Totals += Totals;
      Holder.Members.insert(Member);
    }
  }

  std::vector<FolderCoverage> Listed;
  for (const auto &[Path, Each] : Folders)
    if (Each.Members.size() > 1 || !Folders.contains(*Each.Members.begin()))
      Listed.push_back({Path.str(), Each.Totals});
  return Listed;
}

} // namespace profcc
