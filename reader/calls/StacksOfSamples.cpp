#include "reader/calls/StacksOfSamples.h"

#include "reader/calls/ModelGraph.h"
#include "reader/model/Measure.h"

#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace profcc {
namespace {

/// With fewer, a share of a half is off by more than five points in one run of
/// three, and the proven ranges say more.
constexpr std::uint64_t EnoughSamples = 100;

/// Shares out an amount that was counted.
class CountedShares {
public:
  CountedShares(const Model &M, Measure By);
  StackTree finish();

private:
  /// Where the frames of a function are.
  struct Anchor {
    FrameId Id = StackTree::Top;
    bool IsItsOnlyFrame = false; ///< If not, all its frames are under Id.
  };
  using Weights = MapVector<FrameId, double>;

  void weighFrames();
  Anchor join(Anchor A, Anchor B) const;
  void placeUnsampled();
  void place(FunctionId Id);
  void shareOut(const Function &F, const Weights &Among);

  const Model &M;
  Measure By;
  StackTree Tree;
  MapVector<FunctionId, Weights> Frames;
  DenseMap<FunctionId, Anchor> Anchors;
  std::optional<Anchor> OfAllSamples;
  /// The calls of each function that no sample has.
  DenseMap<FunctionId, SmallVector<std::pair<FunctionId, const Call *>, 1>>
      Callers;
};

CountedShares::CountedShares(const Model &M, Measure By) : M(M), By(By) {
  weighFrames();
  placeUnsampled();
}

CountedShares::Anchor CountedShares::join(Anchor A, Anchor B) const {
  bool IsOne = A.Id == B.Id && A.IsItsOnlyFrame && B.IsItsOnlyFrame;
  while (A.Id != B.Id) {
    FrameId &Later = A.Id > B.Id ? A.Id : B.Id;
    Later = Tree.frames()[Later].Parent;
  }
  return {A.Id, IsOne};
}

/// By a function's own time there or, if no sample fell in its own code, by the
/// time of its callees.
void CountedShares::weighFrames() {
  ArrayRef<SampledCall> Sampled = M.Sampled.Frames;
  std::vector<FrameId> Ids = enterSampledFrames(M, Tree);
  std::vector<double> Under(Sampled.size());
  for (std::size_t Index = Sampled.size(); Index-- > 0;) {
    const auto &[User, Kernel, Blocked, CpuSamples, BlockedSamples] =
        Sampled[Index].Time;
    // A stack that only waited is a true one all the same.
    Under[Index] += static_cast<double>(User) + static_cast<double>(Kernel) +
                    static_cast<double>(BlockedSamples);
    if (Sampled[Index].Parent != SampledCall::None)
      Under[Sampled[Index].Parent] += Under[Index];
  }
  for (auto [Frame, Id, All] : zip_equal(Sampled, Ids, Under)) {
    if (Frame.Code == NoFunction || All == 0)
      continue;
    std::uint64_t Own = Frame.Time.User;
    bool HasOwnTime = M.Functions[Frame.Code].OwnTime != 0;
    if (!HasOwnTime || Own != 0)
      Frames[Frame.Code][Id] += HasOwnTime ? static_cast<double>(Own) : All;
    Anchor Here{Id, true};
    Anchor &Known = Anchors.try_emplace(Frame.Code, Here).first->second;
    Known = join(Known, Here);
    OfAllSamples = join(OfAllSamples.value_or(Here), Here);
  }
}

/// A function that no sample has stands under its caller if that is certain.
/// Otherwise it stands after UnknownCallers, under the frame that holds all its
/// callers' frames.
void CountedShares::place(FunctionId Id) {
  const Function &F = M.Functions[Id];
  std::optional<Anchor> Above;
  std::uint64_t Explained = 0;
  SourceLine Site;
  for (auto [Caller, Made] : Callers.lookup(Id)) {
    Explained = SaturatingAdd(Explained, Made->Count);
    if (auto Known = Anchors.find(Caller); Known != Anchors.end()) {
      Site = Above && Site != Made->Where ? SourceLine() : Made->Where;
      Above = join(Above.value_or(Known->second), Known->second);
    }
  }
  bool StartsProgram = F.Name == "main" || F.Name.starts_with("_GLOBAL__");
  if (!Above && StartsProgram)
    Above = {StackTree::Top, true};
  else if (!Above || Explained < F.Entries)
    Above = join(Above.value_or(OfAllSamples.value_or(Anchor())),
                 {OfAllSamples.value_or(Anchor()).Id, false});
  if (!Above->IsItsOnlyFrame &&
      Tree.frames()[Above->Id].Called.Name != UnknownCallers)
    Above->Id = Tree.enter(Above->Id, {NoFunction, UnknownCallers, {}});
  FrameId Placed = Tree.enter(
      Above->Id, {Id, F.Name, Above->IsItsOnlyFrame ? Site : SourceLine()});
  Anchors[Id] = {Placed, true};
  Frames[Id][Placed] = 1;
}

/// Callers come first, but for those that close a cycle.
void CountedShares::placeUnsampled() {
  for (const Function &F : M.Functions)
    for (const Call &Site : F.Calls)
      if (Site.Count && Site.Target != NoFunction &&
          !Anchors.contains(Site.Target))
        Callers[Site.Target].emplace_back(M.idOf(F), &Site);
  std::vector<bool> IsVisited(M.Functions.size());
  std::vector<std::pair<FunctionId, std::size_t>> Path;
  auto Visit = [&](FunctionId Id) {
    if (!IsVisited[Id] && !Anchors.contains(Id))
      Path.emplace_back(Id, 0);
    IsVisited[Id] = true;
  };
  for (const Function &F : M.Functions) {
    if (amountOf(F, By) != 0)
      Visit(M.idOf(F));
    while (!Path.empty()) {
      auto &[Id, Next] = Path.back();
      if (const auto &Its = Callers[Id]; Next < Its.size()) {
        Visit(Its[Next++].first);
      } else {
        place(Id);
        Path.pop_back();
      }
    }
  }
}

void CountedShares::shareOut(const Function &F, const Weights &Among) {
  double Whole = 0;
  for (auto [Id, Weight] : Among)
    Whole += Weight;
  FrameId Heaviest =
      std::ranges::max_element(Among, {}, &Weights::value_type::second)->first;
  // The heaviest frame gets what rounding leaves, so the sum is exact.
  auto Divide = [&](std::uint64_t Amount, auto Give) {
    std::uint64_t Left = Amount;
    for (auto [Id, Weight] : Among) {
      double Share = static_cast<double>(Amount) * Weight / Whole;
      if (Id == Heaviest || Share < 1)
        continue;
      std::uint64_t Piece = std::min(Left, static_cast<std::uint64_t>(Share));
      Give(Id, Piece);
      Left -= Piece;
    }
    Give(Heaviest, Left);
  };
  Divide(bodyCostOf(F, By),
         [&](FrameId Id, std::uint64_t Piece) { Tree.add(Id, Piece); });
  if (By != Measure::Cost)
    return;
  for (const UncountedCall &Site : F.UncountedCalls)
    if (Site.Price != 0)
      Divide(Site.Price, [&](FrameId Id, std::uint64_t Piece) {
        Tree.add(Tree.enter(Id, {NoFunction, Site.Callee, Site.Where}), Piece);
      });
}

StackTree CountedShares::finish() {
  for (const auto &[Id, Among] : Frames)
    shareOut(M.Functions[Id], Among);
  return std::move(Tree);
}

} // namespace

std::vector<FrameId> enterSampledFrames(const Model &M, StackTree &Tree) {
  std::vector<FrameId> Ids;
  for (const SampledCall &Frame : M.Sampled.Frames) {
    bool IsOutermost = Frame.Parent == SampledCall::None;
    Ids.push_back(Tree.enter(
        IsOutermost ? StackTree::Top : Ids[Frame.Parent],
        {Frame.Code, Frame.Name,
         IsOutermost ? SourceLine() : M.Sampled.Frames[Frame.Parent].Where,
         Frame.IsInlined}));
  }
  return Ids;
}

std::optional<StackTree> sampledStacks(const Model &M, Measure By) {
  if (!infoOf(By).IsSampled) {
    const SampledStacks &Sampled = M.Sampled;
    if (!Sampled.CoversAllRuns ||
        Sampled.Total.CpuSamples - Sampled.Outside.CpuSamples < EnoughSamples)
      return std::nullopt;
    return CountedShares(M, By).finish();
  }
  StackTree Tree;
  for (auto [Frame, Id] :
       zip_equal(M.Sampled.Frames, enterSampledFrames(M, Tree))) {
    bool IsWait = By == Measure::Waiting;
    std::uint64_t Own = IsWait ? Frame.Time.Blocked : Frame.Time.User;
    // Counted code itself waits only in a page fault or a call that is inlined.
    std::uint64_t InKernel = !IsWait                    ? Frame.Time.Kernel
                             : Frame.Code != NoFunction ? std::exchange(Own, 0)
                                                        : 0;
    Tree.add(Id, Own);
    if (InKernel != 0)
      Tree.add(Tree.enter(Id, {NoFunction, KernelFrame, Frame.Where}),
               InKernel);
  }
  return Tree;
}

} // namespace profcc
