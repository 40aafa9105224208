#include "reader/diff/Growth.h"

#include "reader/calls/CallGraph.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace profcc {
namespace {

/// The functions that only one of the two profiles has.
class Unpaired {
public:
  explicit Unpaired(const Model &M) : Calls(M) {}

  void add(const Function &F) { Functions.insert(&F); }

  /// The nearest callers that both profiles have. An empty name stands for
  /// callers that are not known.
  SmallVector<StringRef> anchorsOf(const Function &F) const {
    SmallVector<StringRef> Names;
    SetVector<const Function *> Seen;
    Seen.insert(&F);
    for (std::size_t Next = 0; Next < Seen.size(); ++Next) {
      if (!Functions.contains(Seen[Next])) {
        Names.push_back(Seen[Next]->Name);
        continue;
      }
      for (Caller Each : Calls.callersOf(*Seen[Next]))
        if (Each.Site->Count != 0)
          Seen.insert(Each.From);
    }
    if (Names.empty())
      Names.emplace_back();
    return Names;
  }

private:
  CallGraph Calls;
  DenseSet<const Function *> Functions;
};

} // namespace

std::vector<Growth> findGrowth(const Comparison &Changes, const Model &Old,
                               const Model &New, Measure By) {
  Unpaired Removed(Old), Added(New);
  for (const Change &Row : Changes.Functions) {
    if (!Row.New.Present)
      Removed.add(*Row.Old.Code);
    if (!Row.Old.Present)
      Added.add(*Row.New.Code);
  }

  // What has been given up, and the functions at which it can be taken over.
  std::vector<std::uint64_t> Freed;
  StringMap<SmallVector<std::size_t>> FreedAt;
  for (const Change &Row : Changes.Functions) {
    std::uint64_t Before = amountOf(Row.Old, By), After = amountOf(Row.New, By);
    if (Before <= After)
      continue;
    for (StringRef Name : Row.New.Present ? SmallVector<StringRef>{Row.Name}
                                          : Removed.anchorsOf(*Row.Old.Code))
      FreedAt[Name].push_back(Freed.size());
    Freed.push_back(Before - After);
  }

  std::vector<Growth> Found;
  for (const Change &Row : Changes.Functions) {
    Growth Grown{&Row, amountOf(Row.Old, By), amountOf(Row.New, By)};
    if (Grown.After <= Grown.Before)
      continue;
    for (StringRef Name : Row.Old.Present
                              ? SmallVector<StringRef>{Row.Old.Code->Name}
                              : Added.anchorsOf(*Row.New.Code))
      for (std::size_t Index : FreedAt[Name]) {
        std::uint64_t Taken =
            std::min(Freed[Index], Grown.After - Grown.Before);
        Freed[Index] -= Taken;
        Grown.Before += Taken;
      }
    if (Grown.After > Grown.Before)
      Found.push_back(Grown);
  }
  return Found;
}

} // namespace profcc
