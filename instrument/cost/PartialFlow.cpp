#include "instrument/cost/PartialFlow.h"

#include <cassert>
#include <map>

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
  Blocks[To].IsHeader |= Jumps.back().goesBack();
}

void PartialFlow::addEquation(ArrayRef<Member> Members, WeightedSum Total) {
  Equation New{{}, std::move(Total)};
  for (auto [Block, Weight] : Members) {
    auto *Same = std::ranges::find(New.Unknown, Block, &Member::Block);
    if (Blocks[Block].IsKnown)
      New.Rest.add(Blocks[Block].Count, -Weight);
    else if (Same != New.Unknown.end())
      Same->Weight += Weight;
    else
      New.Unknown.push_back({Block, Weight});
  }
  if (New.Unknown.size() == 1)
    return setCount(New.Unknown[0].Block,
                    New.Rest.times(1 / New.Unknown[0].Weight));
  for (Member Each : New.Unknown)
    Blocks[Each.Block].Equations.push_back(Equations.size());
  Equations.push_back(std::move(New));
}

void PartialFlow::setTrips(unsigned Header, unsigned Trips) {
  Blocks[Header].Trips = Trips;
}

/// In a long chain of `else if`, each test runs as often as all the arms after
/// it. Spelling that out for each would take quadratic time and space.
void PartialFlow::shorten(WeightedSum &Sum) {
  constexpr std::size_t Longest = 12;
  if (Sum.Parts.size() <= Longest)
    return;
  std::map<double, SmallVector<WeightedSum::Part>, std::greater<>> ByWeight;
  for (WeightedSum::Part Each : Sum.Parts)
    ByWeight[std::abs(Each.Weight)].push_back(Each);
  Sum = {};
  for (const auto &[Weight, Parts] : ByWeight) {
    // Many different weights come from guesses upon guesses, and the smallest
    // of them say next to nothing.
    if (Sum.Parts.size() == Longest)
      break;
    ExpressionId Joined = Expressions.open();
    for (WeightedSum::Part Each : Parts)
      Expressions.add(Joined, Each.Id, /*Negative=*/Each.Weight < 0);
    Sum.add(WeightedSum(Joined), Weight);
  }
}

void PartialFlow::setCount(unsigned Block, WeightedSum Count) {
  Node &At = Blocks[Block];
  assert(!At.IsKnown && "a block has one count");
  shorten(Count);
  At.Count = std::move(Count);
  At.IsKnown = true;
  Changed.push_back(Block);
  for (unsigned Index : At.Equations) {
    auto &[Unknown, Rest] = Equations[Index];
    auto *Mine = std::ranges::find(Unknown, Block, &Member::Block);
    Rest.add(At.Count, -Mine->Weight);
    Unknown.erase(Mine);
    if (Unknown.size() == 1)
      ReadyEquations.push_back(Index);
  }
}

void PartialFlow::setJump(unsigned Index, WeightedSum Count) {
  Jump &Way = Jumps[Index];
  shorten(Count);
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
  shorten(Rest);
  auto GuessFor = [&](const Jump &Way) {
    constexpr double Least = 1e-30;
    return Way.IsKnown
               ? 0
               : std::max(Blocks[Way.From].Frequency, Least) * Way.Probability;
  };
  double Total = 0;
  for (unsigned Index : Ways.Jumps)
    Total += GuessFor(Jumps[Index]);
  for (unsigned Index : Ways.Jumps)
    if (!Jumps[Index].IsKnown)
      setJump(Index, Rest.times(GuessFor(Jumps[Index]) / Total));
}

/// Gives all the unknown members of an equation the same count.
void PartialFlow::shareEvenly(unsigned Index) {
  Equation Before = Equations[Index];
  double Total = 0;
  for (Member Each : Before.Unknown)
    Total += Each.Weight;
  for (Member Each : Before.Unknown)
    setCount(Each.Block, Before.Rest.times(1 / Total));
}

/// Returns false if there is nothing to subtract.
bool PartialFlow::subtractOnce() {
  if (!ReadyBlocks.empty()) {
    unsigned Block = ReadyBlocks.back();
    ReadyBlocks.pop_back();
    for (const Side *Ways : {&Blocks[Block].In, &Blocks[Block].Out})
      if (Ways->Unknown == 1)
        divideRest(Block, *Ways);
    return true;
  }
  if (ReadyEquations.empty())
    return false;
  unsigned Index = ReadyEquations.back();
  ReadyEquations.pop_back();
  shareEvenly(Index);
  return true;
}

/// A difference of two large counts, one of them a little off, can be far off.
/// So subtraction waits until nothing else follows.
void PartialFlow::propagate() {
  do {
    while (!Changed.empty()) {
      unsigned Block = Changed.back();
      Changed.pop_back();
      Node &At = Blocks[Block];
      for (const Side *Ways : {&At.In, &At.Out}) {
        if (!At.IsKnown && Ways->Unknown == 0 && !Ways->Jumps.empty())
          setCount(Block, knownPartOf(*Ways));
        if (!At.IsKnown || Ways->Unknown != 1)
          continue;
        if (Ways->Jumps.size() == 1)
          divideRest(Block, *Ways);
        else
          ReadyBlocks.push_back(Block);
      }
    }
  } while (subtractOnce());
}

/// Of the jumps into Block, only those that go back can still be unknown.
void PartialFlow::guessHeader(unsigned Block) {
  Node &At = Blocks[Block];
  if (At.Trips != 0)
    return setCount(Block, knownPartOf(At.In).times(At.Trips));
  if (!At.Equations.empty()) {
    const auto &[Unknown, Rest] = Equations[At.Equations.front()];
    // The likeliest of the loops does all that is left.
    const auto *Mine = std::ranges::find(Unknown, Block, &Member::Block);
    bool IsLikeliest = none_of(Unknown, [&](Member Other) {
      const Node &Rival = Blocks[Other.Block];
      return Rival.IsHeader && Rival.Trips == 0 &&
             Rival.Frequency > At.Frequency;
    });
    return setCount(Block, Rest.times(IsLikeliest ? 1 / Mine->Weight : 0));
  }
  for (unsigned Index : At.In.Jumps)
    if (!Jumps[Index].IsKnown)
      setJump(Index, {});
  setCount(Block, knownPartOf(At.In));
}

/// Anything that is known of where a jump leads beats the compiler's guess.
void PartialFlow::guessFromSuccessor(const Jump &Way) {
  const Node &Next = Blocks[Way.To];
  if (Way.IsKnown || Next.IsHeader)
    return;
  // The default of a switch, say, is reached from several of its tests. To
  // divide the smaller count makes the smaller error.
  if (Next.IsKnown) {
    if (Next.Frequency < Blocks[Way.From].Frequency)
      divideRest(Way.To, Next.In);
    return;
  }
  auto IsLoop = [&](Member Each) { return Blocks[Each.Block].IsHeader; };
  if (!Next.Equations.empty() &&
      none_of(Equations[Next.Equations.front()].Unknown, IsLoop))
    shareEvenly(Next.Equations.front());
}

void PartialFlow::complete() {
  propagate();
  Blocks.front().Frequency = 1;
  for (const Node &At : Blocks)
    for (unsigned Index : At.Out.Jumps)
      if (const Jump &Way = Jumps[Index]; !Way.goesBack())
        Blocks[Way.To].Frequency += At.Frequency * Way.Probability;

  for (auto [Block, At] : enumerate(Blocks)) {
    if (!At.IsKnown) {
      guessHeader(Block);
      propagate();
    }
    for (unsigned Index : At.Out.Jumps) {
      guessFromSuccessor(Jumps[Index]);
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
