#include "reader/html/ProjectFolder.h"

#include <map>

using namespace llvm;

namespace profcc::html {

std::string findProjectFolder(const Model &M) {
  std::map<StringRef, std::vector<StringRef>> ByTopFolder;
  for (const SourceFile &File : M.Files)
    if (StringRef Path = File.Path; !File.IsSystem && Path.starts_with("/"))
      ByTopFolder[Path.drop_front().split('/').first].push_back(Path);
  ArrayRef<StringRef> Most;
  for (const auto &[Top, Paths] : ByTopFolder)
    if (Paths.size() > Most.size())
      Most = Paths;
  if (Most.empty())
    return "";

  // Paths are in order, so all share what the first and the last share.
  StringRef First = Most.front();
  StringRef Shared = First.take_front(
      std::ranges::mismatch(First, Most.back()).in1 - First.begin());
  return Shared.take_front(Shared.rfind('/') + 1).str();
}

} // namespace profcc::html
