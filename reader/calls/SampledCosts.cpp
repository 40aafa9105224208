#include "reader/calls/SampledCosts.h"

#include "llvm/ADT/DenseSet.h"

using namespace llvm;

namespace profcc {
namespace {

class SampledCosts : public InclusiveCost {
public:
  SampledCosts(const Model &M, Measure By, StackTree Sampled)
      : InclusiveCost(M, By), Stacks(std::move(Sampled)),
        Frames(Stacks.frames()), Sums(Stacks.inclusiveAmounts()) {
    findOutermost();
  }

  bool isSampled() const override { return true; }

  CostRange ofFunctions(FunctionList Functions) const override {
    SmallDenseSet<FunctionId> Wanted;
    for (const Function *F : Functions)
      Wanted.insert(M.idOf(*F));
    auto IsUnderAnother = [&](FrameId Id) {
      while (Wanted.size() > 1 && (Id = Frames[Id].Parent) != StackTree::Top)
        if (FunctionId Code = Frames[Id].Called.Code;
            Code != NoFunction && Wanted.contains(Code))
          return true;
      return false;
    };
    std::uint64_t Sum = 0;
    for (FunctionId Code : Wanted)
      Sum = SaturatingAdd(
          Sum, sumOf(Code, [&](FrameId Id) { return !IsUnderAnother(Id); }));
    return CostRange::exactly(Sum);
  }

  /// A sample knows the line of a call at best. The calls that it cannot tell
  /// apart share it by their counts.
  CostRange ofCall(const Function &Caller, const Call &Site) const override {
    if (Site.Target == NoFunction || Site.Count == 0)
      return {};
    double Sum = 0;
    for (FrameId Id : outermostOf(Site.Target)) {
      if (callerOf(Id) != M.idOf(Caller))
        continue;
      SourceLine Line = Frames[Id].Called.Site;
      double OnLine = 0, InAll = 0;
      for (const Call &Other : Caller.Calls)
        if (Other.Target == Site.Target) {
          InAll += static_cast<double>(Other.Count);
          OnLine += Other.Where == Line ? static_cast<double>(Other.Count) : 0;
        }
      if (OnLine == 0 || Site.Where == Line)
        Sum += static_cast<double>(Sums[Id]) * static_cast<double>(Site.Count) /
               (OnLine == 0 ? InAll : OnLine);
    }
    return CostRange::exactly(Sum < 0x1p64 ? static_cast<std::uint64_t>(Sum)
                                           : UINT64_MAX);
  }

  CostRange ofUnexplained(const Function &F) const override {
    return CostRange::exactly(sumOf(M.idOf(F), [&](FrameId Id) {
      return callerOf(Id) == NoFunction ||
             none_of(M.Functions[callerOf(Id)].Calls, [&](const Call &Site) {
               return Site.Target == M.idOf(F) && Site.Count != 0;
             });
    }));
  }

  bool isRecursive(const Function &Caller, const Call &Site) const override {
    return Site.Target == M.idOf(Caller) ||
           (Nested.contains({M.idOf(Caller), Site.Target}) &&
            none_of(outermostOf(Site.Target), [&](FrameId Id) {
              return callerOf(Id) == M.idOf(Caller);
            }));
  }

  const StackTree &stacks() const override { return Stacks; }
  std::optional<std::uint64_t> mostOnStack(const Callee &) const override {
    return std::nullopt;
  }

private:
  FunctionId callerOf(FrameId Id) const {
    return Frames[Frames[Id].Parent].Called.Code;
  }

  ArrayRef<FrameId> outermostOf(FunctionId Code) const {
    auto Found = Code == NoFunction ? Outermost.end() : Outermost.find(Code);
    return Found == Outermost.end() ? ArrayRef<FrameId>() : Found->second;
  }

  std::uint64_t sumOf(FunctionId Code, function_ref<bool(FrameId)> Keep) const {
    std::uint64_t Sum = 0;
    for (FrameId Id : make_filter_range(outermostOf(Code), Keep))
      Sum = SaturatingAdd(Sum, Sums[Id]);
    return Sum;
  }

  void findOutermost() {
    std::vector<SmallVector<FrameId, 0>> Children(Frames.size());
    for (FrameId Id = 1; Id < Frames.size(); ++Id)
      Children[Frames[Id].Parent].push_back(Id);
    DenseMap<FunctionId, unsigned> Running;
    SmallVector<FrameId> Path{StackTree::Top};
    while (!Path.empty()) {
      bool IsDone = Children[Path.back()].empty();
      FrameId Id =
          IsDone ? Path.pop_back_val()
                 : Path.emplace_back(Children[Path.back()].pop_back_val());
      FunctionId Code = Frames[Id].Called.Code;
      if (Code == NoFunction)
        continue;
      if (IsDone)
        --Running[Code];
      else if (Running[Code]++ == 0)
        Outermost[Code].push_back(Id);
      else
        Nested.insert({callerOf(Id), Code});
    }
  }

  StackTree Stacks;
  ArrayRef<StackTree::Frame> Frames;
  std::vector<std::uint64_t> Sums;
  /// The frames of each function that are under no other of its frames.
  DenseMap<FunctionId, SmallVector<FrameId, 1>> Outermost;
  /// The caller and the callee of each of its other frames.
  DenseSet<std::pair<FunctionId, FunctionId>> Nested;
};

} // namespace

std::unique_ptr<InclusiveCost> costsOfStacks(const Model &M, Measure By,
                                             StackTree Stacks) {
  return std::make_unique<SampledCosts>(M, By, std::move(Stacks));
}

} // namespace profcc
