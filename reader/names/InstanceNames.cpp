#include "reader/names/InstanceNames.h"

#include "reader/names/NameTokens.h"
#include "reader/names/Names.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace llvm;

namespace profcc {
namespace {

struct Instance {
  std::string Text; ///< The qualified name and the parameters.
  /// The offsets in Text at which it first differs from some other instance.
  std::vector<std::size_t> Differences;
};

std::string plainSignature(StringRef LinkageName) {
  std::string Text = displayName(LinkageName);
  if (std::size_t Start = Text.find(qualifiedName(LinkageName));
      Start != std::string::npos)
    Text.erase(0, Start);
  Text = without(Text, {"std::", "__cxx11::", "__1::", "__gnu_cxx::",
                        "(anonymous namespace)::"});
  return join(
      to_vector(split(
          Text, "basic_string<char, char_traits<char>, allocator<char>>")),
      "string");
}

/// Splits the instances where their texts first differ, then each part
/// likewise.
void findDifferences(MutableArrayRef<Instance> Instances) {
  std::vector<std::vector<Instance *>> Pending(1);
  append_range(Pending.back(), make_pointer_range(Instances));
  while (!Pending.empty()) {
    std::vector<Instance *> Alike = std::move(Pending.back());
    Pending.pop_back();
    StringRef Shared = Alike.front()->Text;
    for (const Instance *Each : Alike)
      Shared = Shared.take_front(std::ranges::mismatch(Shared, Each->Text).in1 -
                                 Shared.begin());

    std::map<char, std::vector<Instance *>> Parts;
    for (Instance *Each : Alike)
      Parts[Each->Text[Shared.size()]].push_back(Each);
    if (Parts.size() == 1)
      continue;
    for (Instance *Each : Alike)
      Each->Differences.push_back(Shared.size());
    append_range(Pending, make_second_range(Parts));
  }
}

/// Empties the brackets that hold no difference. If the result is still long,
/// it loses the scopes that come before the first difference.
std::string shorten(const Instance &Whole) {
  std::size_t FirstKept =
      Whole.Differences.empty() ? SIZE_MAX : Whole.Differences.front();
  std::size_t Removed = 0; // In front of that.
  std::string Short = emptyBrackets(Whole.Text, "", [&](Brackets Pair) {
    auto Next = lower_bound(Whole.Differences, Pair.Start);
    bool Differs = Next != Whole.Differences.end() && *Next < Pair.End;
    if (Differs)
      FirstKept = std::min(FirstKept, Pair.Start);
    else if (Pair.End <= FirstKept)
      Removed += Pair.End - Pair.Start - 2;
    return !Differs;
  });
  StringRef Result = dropScopes(Short, LongestBriefName, FirstKept - Removed);
  if (!Result.ends_with("operator()"))
    Result.consume_back("()");
  return Result.str();
}

} // namespace

std::vector<std::string> tellApart(ArrayRef<StringRef> LinkageNames) {
  std::vector<Instance> Instances;
  for (StringRef Name : LinkageNames)
    Instances.push_back({plainSignature(Name), {}});
  if (!Instances.empty())
    findDifferences(Instances);
  std::vector<std::string> Names;
  append_range(Names, map_range(Instances, shorten));
  return Names;
}

} // namespace profcc
