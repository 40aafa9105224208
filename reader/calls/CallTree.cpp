#include "reader/calls/CallTree.h"

using namespace llvm;

namespace profcc {
namespace {

constexpr FrameId Top = StackTree::Top;

StackTree filterStacks(const Model &M, const StackTree &All, FunctionList Shown,
                       FunctionList Roots) {
  StackTree Kept;
  /// For each frame of All: the nearest one that is kept, and whether the code
  /// that runs there is hidden.
  struct Place {
    FrameId Id = Top;
    bool IsHidden = false;
  };
  std::vector<Place> Places(1, {Top, !Roots.empty()});
  for (const auto &[Parent, Called, Own] : drop_begin(All.frames())) {
    Place Here = Places[Parent];
    if (Called.Code != NoFunction)
      Here.IsHidden =
          !binary_search(Here.Id == Top && !Roots.empty() ? Roots : Shown,
                         &M.Functions[Called.Code]);
    bool RepeatsGap = Called.Name == UnknownCallers &&
                      Kept.frames()[Here.Id].Called.Name == UnknownCallers;
    // A library call of a hidden function stands under the nearest shown one.
    bool HasFrame = Called.Code != NoFunction
                        ? !Here.IsHidden
                        : !RepeatsGap && (Here.Id != Top || !Here.IsHidden);
    if (HasFrame)
      Here.Id = Kept.enter(Here.Id, {Called.Code, Called.Name, {}});
    if (Here.Id != Top)
      Kept.add(Here.Id, Own);
    Places.push_back(Here);
  }
  return Kept;
}

/// What the calls of Called by Caller can cost in all, if it can have made no
/// other calls that lead there.
std::optional<std::uint64_t> mostOfCalls(const Model &M,
                                         const InclusiveCost &Costs,
                                         FunctionId Caller,
                                         const Callee &Called) {
  if (Caller == NoFunction)
    return std::nullopt;
  const Function &From = M.Functions[Caller];
  std::uint64_t Sum = 0;
  for (const Call &Site : From.Calls) {
    if (Called.Code == NoFunction || Site.Count == 0)
      continue;
    if (Site.Callee.empty())
      return std::nullopt;
    if (Site.Target == Called.Code)
      Sum = SaturatingAdd(Sum, Costs.ofCall(From, Site).Most);
  }
  for (const UncountedCall &Site : From.UncountedCalls)
    if (Called.Code == NoFunction && Site.Callee == Called.Name)
      Sum = SaturatingAdd(Sum, Site.Price);
  return Sum;
}

} // namespace

CallTree buildCallTree(const Model &M, const InclusiveCost &Costs,
                       FunctionList Shown, FunctionList Roots) {
  StackTree Kept = filterStacks(M, Costs.stacks(), Shown, Roots);
  ArrayRef<StackTree::Frame> Frames = Kept.frames();
  std::vector<std::uint64_t> Least = Kept.inclusiveAmounts();
  std::vector<SmallVector<FrameId, 0>> Children(Frames.size());
  for (FrameId Id = 1; Id < Frames.size(); ++Id)
    if (Least[Id] != 0)
      Children[Frames[Id].Parent].push_back(Id);
  bool HidesNothing = all_of(M.Functions, [&](const Function &F) {
    return !F.ran() || Shown.size() == M.Functions.size() ||
           binary_search(Shown, &F);
  });

  CallTree Tree;
  std::vector<std::uint32_t> Depths(Frames.size());
  std::vector<std::uint64_t> Most(Frames.size(), UINT64_MAX);
  for (SmallVector<FrameId> Pending{Top}; !Pending.empty();) {
    FrameId Id = Pending.pop_back_val();
    // The heaviest child goes on last, and so comes off first.
    std::ranges::sort(Children[Id], {}, [&](FrameId Child) {
      return std::pair(Least[Child], ~Child);
    });
    append_range(Pending, Children[Id]);
    if (Id == Top)
      continue;
    const auto &[Parent, Called, Own] = Frames[Id];
    Depths[Id] = Parent == Top ? 0 : Depths[Parent] + 1;
    std::optional<std::uint64_t> Limit = Costs.mostOnStack(Called);
    if (Limit && HidesNothing)
      Limit = std::min(*Limit,
                       mostOfCalls(M, Costs, Frames[Parent].Called.Code, Called)
                           .value_or(*Limit));
    std::uint64_t Shows =
        std::max(Least[Id], std::min(Limit.value_or(0), Most[Parent]));
    Most[Id] = Called.Name == UnknownCallers ? Most[Parent] : Shows;
    Tree.push_back(
        {Called.Code == NoFunction ? nullptr : &M.Functions[Called.Code],
         Called.Name,
         Depths[Id],
         Own,
         {Least[Id], Shows}});
  }
  return Tree;
}

void forEachStack(const CallTree &Tree,
                  function_ref<void(ArrayRef<Frame>)> Visit) {
  std::vector<Frame> Stack;
  for (const Frame &Each : Tree) {
    Stack.resize(Each.Depth);
    Stack.push_back(Each);
    Visit(Stack);
  }
}

} // namespace profcc
