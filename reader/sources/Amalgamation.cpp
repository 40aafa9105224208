#include "reader/sources/Amalgamation.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace profcc {
namespace {

/// A #line directive can name any number, and each line before it takes memory.
constexpr std::uint64_t MaxPartLines = 1 << 22;

/// If Line is that directive, leaves what follows its name.
bool consumeDirective(StringRef &Line, StringRef Name) {
  Line = Line.ltrim();
  if (!Line.consume_front("#"))
    return false;
  Line = Line.ltrim();
  bool IsIt = Line.consume_front(Name);
  Line = Line.ltrim();
  return IsIt;
}

StringRef quotedName(StringRef Text) {
  return Text.consume_front("\"") ? Text.split('"').first : "";
}

/// A relative name was taken from the folder that the compiler ran in.
bool names(StringRef Name, StringRef Path) {
  while (Name.consume_front("./") || Name.consume_front("../"))
    ;
  return Path.consume_back(Name) && (Path.empty() || Path.ends_with("/"));
}

} // namespace

std::vector<StringRef> extractPart(ArrayRef<StringRef> Whole, StringRef Path) {
  std::vector<StringRef> Part;
  bool InPart = false;
  std::uint64_t Next = 1;
  for (StringRef Line : Whole) {
    StringRef Rest = Line;
    if (consumeDirective(Rest, "line") && !Rest.consumeInteger(10, Next)) {
      if (StringRef Name = quotedName(Rest.ltrim()); !Name.empty())
        InPart = names(Name, Path);
      continue;
    }
    if (InPart && Next && Next <= MaxPartLines) {
      Part.resize(std::max(Part.size(), Next));
      Part[Next - 1] = Line;
    }
    ++Next;
  }
  return Part;
}

std::vector<std::string> quotedIncludes(ArrayRef<StringRef> Lines,
                                        StringRef Path) {
  std::vector<std::string> Paths;
  for (StringRef Line : Lines) {
    if (!consumeDirective(Line, "include") || quotedName(Line).empty())
      continue;
    SmallString<256> Included(sys::path::is_absolute(quotedName(Line))
                                  ? ""
                                  : sys::path::parent_path(Path));
    sys::path::append(Included, quotedName(Line));
    Paths.emplace_back(Included);
  }
  return Paths;
}

} // namespace profcc
