#include "reader/labels/TestFilters.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace profcc {
namespace {

std::string withBackslashes(StringRef Name, StringRef Special) {
  std::string Escaped;
  for (char C : Name) {
    if (Special.contains(C))
      Escaped += '\\';
    Escaped += C;
  }
  return Escaped;
}

/// CMake compiles a regular expression into at most 65,535 bytes: 7 more than
/// each name, and up to 7 more for each backslash.
std::vector<std::string> spellForCTest(ArrayRef<StringRef> Names) {
  std::vector<std::string> Spelled;
  std::size_t Room = 65000;
  for (StringRef Name : Names) {
    std::string Escaped = withBackslashes(Name, "^$.[]|()?+*\\");
    std::size_t Size = Name.size() + 7 + 8 * (Escaped.size() - Name.size());
    if (Size > Room)
      continue;
    Room -= Size;
    Spelled.push_back(std::move(Escaped));
  }
  return Spelled;
}

/// Catch2 ignores case and outer blanks, and has no way to spell an outer "*".
std::vector<std::string> spellForCatch2(ArrayRef<StringRef> Names,
                                        ArrayRef<StringRef> Run) {
  StringSet<> Needed;
  for (StringRef Name : Run)
    Needed.insert(Name.trim().lower());
  std::vector<std::string> Spelled;
  for (StringRef Name : Names) {
    Name = Name.trim();
    if (!Name.empty() && !Name.starts_with("*") && !Name.ends_with("*") &&
        !Name.starts_with("exclude:") && !Needed.contains(Name.lower()))
      Spelled.push_back(" ~\"" + withBackslashes(Name, "\\\",[") + "\"");
  }
  return Spelled;
}

} // namespace

TestFilter makeTestFilter(TestRunner For, ArrayRef<StringRef> Skip,
                          ArrayRef<StringRef> Run) {
  std::vector<StringRef> Names;
  copy_if(Skip, std::back_inserter(Names), [&](StringRef Name) {
    return none_of(Name, [](char C) { return isASCII(C) && !isPrint(C); }) &&
           (For != TestRunner::GoogleTest ||
            Name.find_first_of("*?:") == StringRef::npos);
  });
  std::vector<std::string> Spelled(Names.begin(), Names.end());
  std::string Text;
  switch (For) {
  case TestRunner::CTest:
    Spelled = spellForCTest(Names);
    Text = "^(" + join(Spelled, "|") + ")$";
    break;
  case TestRunner::CTestFile:
    Text = join(Spelled, "\n");
    break;
  case TestRunner::GoogleTest:
    Text = Spelled.empty() ? "*" : "*-" + join(Spelled, ":");
    break;
  case TestRunner::Catch2:
    // Any filter would otherwise bring in the hidden tests.
    Spelled = spellForCatch2(Names, Run);
    Text = "~[.]" + join(Spelled, "");
    break;
  }
  return {Text, Skip.size() - Spelled.size()};
}

} // namespace profcc
