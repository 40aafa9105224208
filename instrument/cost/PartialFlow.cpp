#include "instrument/cost/PartialFlow.h"

#include <cassert>

using namespace llvm;

namespace profcc {

void PartialFlow::addJump(unsigned From, unsigned To, double Probability) {
  for (Side *Ways : {&Blocks[From].Out, &Blocks[To].In}) {
    Ways->Jumps.push_back(Jumps.size());
    ++Ways->Unknown;
  }
  // No jump is impossible, so that any of them can take what the others leave.
  constexpr double Least = 1e-9;
  Jumps.push_back({{}, From, To, Probability + Least});
}

void PartialFlow::setCount(unsigned Block, WeightedSum Count) {
  Blocks[Block].Count = std::move(Count);
  Blocks[Block].IsKnown = true;
  Changed.push_back(Block);
}

void PartialFlow::setJump(unsigned Index, WeightedSum Count) {
  Jump &Way = Jumps[Index];
  Way.Count = std::move(Count);
  Way.IsKnown = true;
  --Blocks[Way.From].Out.Unknown;
  --Blocks[Way.To].In.Unknown;
  Changed.insert(Changed.end(), {Way.From, Way.To});
}

WeightedSum PartialFlow::knownPartOf(const Side &Ways) const {
  WeightedSum Sum;
  for (unsigned Index : Ways.Jumps)
    Sum.add(Jumps[Index].Count);
  return Sum;
}

/// Gives what the known jumps leave of a block's count to the unknown ones.
void PartialFlow::divideRest(unsigned Block, const Side &Ways) {
  WeightedSum Rest = Blocks[Block].Count;
  Rest.add(knownPartOf(Ways), -1);
  double Total = 0;
  for (unsigned Index : Ways.Jumps)
    Total += Jumps[Index].IsKnown ? 0 : Jumps[Index].Probability;
  for (unsigned Index : Ways.Jumps)
    if (!Jumps[Index].IsKnown)
      setJump(Index, Rest.times(Jumps[Index].Probability / Total));
}

/// A difference of two large counts, one of them a little off, can be far off.
/// So subtraction waits until nothing else follows.
void PartialFlow::propagate() {
  std::vector<unsigned> Waiting;
  while (!Changed.empty() || !Waiting.empty()) {
    bool MaySubtract = Changed.empty();
    std::vector<unsigned> &Next = MaySubtract ? Waiting : Changed;
    unsigned Block = Next.back();
    Next.pop_back();
    Node &At = Blocks[Block];
    for (const Side *Ways : {&At.In, &At.Out}) {
      if (!At.IsKnown && Ways->Unknown == 0 && !Ways->Jumps.empty())
        setCount(Block, knownPartOf(*Ways));
      if (!At.IsKnown || Ways->Unknown != 1)
        continue;
      if (MaySubtract || Ways->Jumps.size() == 1)
        divideRest(Block, *Ways);
      else
        Waiting.push_back(Block);
    }
  }
}

void PartialFlow::complete() {
  propagate();
  for (auto [Block, At] : enumerate(Blocks)) {
    // Only jumps back can still be unknown here. They are taken not to happen.
    if (!At.IsKnown) {
      setCount(Block, knownPartOf(At.In));
      propagate();
    }
    if (At.Out.Unknown != 0) {
      divideRest(Block, At.Out);
      propagate();
    }
  }
}

const WeightedSum &PartialFlow::countOf(unsigned Block) const {
  assert(Blocks[Block].IsKnown && "the flow has been completed");
  return Blocks[Block].Count;
}

WeightedSum PartialFlow::countOf(unsigned From, unsigned To) const {
  for (unsigned Index : Blocks[From].Out.Jumps)
    if (Jumps[Index].To == To)
      return Jumps[Index].Count;
  return {};
}

} // namespace profcc
