#include "reader/sampler/SampleBatch.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace profcc {

FoldedStack foldRecursion(const UnwoundStack &Stack) {
  FoldedStack Folded{{}, Stack.End != UnwoundStack::Whole};
  std::vector<CodePlace> &Kept = Folded.Places;
  // For each kept frame, the index of the last one before it at its place.
  constexpr std::size_t None = SIZE_MAX;
  std::vector<std::size_t> Earlier;
  SmallDenseMap<std::pair<CodeImage *, std::uint64_t>, std::size_t, 64> Latest;
  auto LatestAt = [&](CodePlace Place) -> std::size_t & {
    return Latest.try_emplace({Place.Image, Place.Address}, None).first->second;
  };
  for (CodePlace Place : reverse(Stack.Places)) {
    std::size_t Round = LatestAt(Place);
    bool IsNothingNew =
        Round != None && all_of(reverse(drop_begin(Earlier, Round + 1)),
                                [&](std::size_t At) { return At != None; });
    if (!IsNothingNew) {
      LatestAt(Place) = Kept.size();
      Kept.push_back(Place);
      Earlier.push_back(Round);
    }
    for (; IsNothingNew && Kept.size() > Round + 1; Earlier.pop_back()) {
      LatestAt(Kept.back()) = Earlier.back();
      Kept.pop_back();
    }
  }
  return Folded;
}

void SampleBatch::add(const SampleHome &Home, const FoldedStack &Stack,
                      const SampledTime &Time,
                      const std::shared_ptr<const AddressSpace> &Code) {
  Stacks[Home][Stack].add(Time);
  if (LastCode.lock() == Code)
    return;
  LastCode = Code;
  for (const AddressSpace::Region &Each : Code->regions())
    Images.insert(Each.Image);
}

SamplesByProfile SampleBatch::nameFrames() const {
  SamplesByProfile Named;
  for (const auto &[Home, Taken] : Stacks) {
    Samples &Into = Named[Home.Profile][Home.Threads];
    Samples::FrameId Unknown = Into.addFrame({UnknownCallers.str(), ""});
    std::map<CodePlace, SmallVector<Samples::FrameId>> Known{
        {CodePlace(), {Into.addFrame({"[generated code]", ""})}}};
    for (const auto &[Stack, Time] : Taken) {
      std::vector<Samples::FrameId> Frames;
      if (Stack.LacksCallers)
        Frames.push_back(Unknown);
      for (CodePlace Place : Stack.Places) {
        auto [Entry, IsNew] = Known.try_emplace(Place);
        if (IsNew)
          for (const SampledFrame &Each : Place.Image->framesAt(Place.Address))
            Entry->second.push_back(Into.addFrame(Each));
        append_range(Frames, Entry->second);
      }
      if (Frames.size() > Samples::MaxDepth) {
        Frames.erase(Frames.begin(), Frames.end() - Samples::MaxDepth);
        Frames.front() = Unknown;
      }
      Into.addStack(Frames, Time);
    }
  }
  return Named;
}

} // namespace profcc
