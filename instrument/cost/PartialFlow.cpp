#include "instrument/cost/PartialFlow.h"

#include "llvm/ADT/IntEqClasses.h"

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

/// Gives what the known jumps leave of a block's count to the one unknown.
void PartialFlow::deriveJump(unsigned Block, const Side &Ways) {
  WeightedSum Rest = Blocks[Block].Count;
  Rest.add(knownPartOf(Ways), -1);
  setJump(*find_if(Ways.Jumps,
                   [&](unsigned Index) { return !Jumps[Index].IsKnown; }),
          std::move(Rest));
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
        deriveJump(Block, *Ways);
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
          deriveJump(Block, *Ways);
        else
          ReadyBlocks.push_back(Block);
      }
    }
  } while (subtractOnce());
}

/// Whether a loop starts within a few blocks of this one.
bool PartialFlow::leadsToLoop(unsigned Block, unsigned Steps) const {
  const Node &At = Blocks[Block];
  return At.IsHeader || (Steps != 0 && At.Out.Jumps.size() <= 2 &&
                         any_of(At.Out.Jumps, [&](unsigned Index) {
                           return !Jumps[Index].goesBack() &&
                                  leadsToLoop(Jumps[Index].To, Steps - 1);
                         }));
}

/// LLVM has no strong view of the test that skips a loop with nothing to do.
/// But a loop that matters is seldom skipped.
void PartialFlow::favourLoops() {
  constexpr double Weak = 0.3, Skipped = 0.1;
  constexpr unsigned Near = 4;
  for (const Node &At : Blocks) {
    if (At.Out.Jumps.size() != 2 || At.Out.Unknown != 2)
      continue;
    for (unsigned Way : {0, 1}) {
      Jump &In = Jumps[At.Out.Jumps[Way]], &Past = Jumps[At.Out.Jumps[1 - Way]];
      if (std::min(In.Probability, Past.Probability) > Weak &&
          Blocks[In.To].In.Jumps.size() == 1 && !Past.goesBack() &&
          leadsToLoop(In.To, Near) &&
          !leadsToLoop(Past.To,
                       Blocks[Past.To].In.Jumps.size() == 1 ? Near : 1)) {
        In.Probability = 1 - Skipped;
        Past.Probability = Skipped;
      }
    }
  }
}

void PartialFlow::guessFrequencies() {
  // LLVM guesses that a loop goes round this often.
  constexpr double Iterations = 32, Least = 1e-100, Most = 1e100;
  Blocks.front().Frequency = 1;
  for (auto [Block, At] : enumerate(Blocks)) {
    At.Frequency =
        std::clamp(At.Frequency * (At.IsHeader ? Iterations : 1), Least, Most);
    for (unsigned Index : At.Out.Jumps)
      if (const Jump &Way = Jumps[Index]; !Way.goesBack())
        Blocks[Way.To].Frequency += frequencyOf(Way);
  }
}

/// Scales the count of the nearest known block before the jump. If the block
/// after it is known and rarer, as the default of a switch is, scaling that
/// makes the smaller error.
WeightedSum PartialFlow::guessOf(const Jump &Way) const {
  constexpr unsigned Farthest = 32;
  const Node *Base = &Blocks[Way.From];
  // How often a loop goes round says nothing of the code after it.
  bool IsInEarlierLoop = false;
  for (unsigned Steps = 0;
       (!Base->IsKnown || IsInEarlierLoop) && Steps < Farthest; ++Steps) {
    const Jump *Likeliest = nullptr;
    for (unsigned Index : Base->In.Jumps)
      if (const Jump &In = Jumps[Index];
          !In.goesBack() &&
          (!Likeliest || frequencyOf(In) > frequencyOf(*Likeliest)))
        Likeliest = &In;
    if (!Likeliest)
      break;
    IsInEarlierLoop &= !Base->IsHeader;
    Base = &Blocks[Likeliest->From];
    IsInEarlierLoop |= any_of(Base->Out.Jumps, [&](unsigned Index) {
      return Jumps[Index].goesBack();
    });
  }
  if (const Node &Next = Blocks[Way.To];
      Next.IsKnown && !Next.IsHeader &&
      (!Base->IsKnown || Next.Frequency < Base->Frequency))
    return Next.Count.times(frequencyOf(Way) / Next.Frequency);
  return Base->Count.times(frequencyOf(Way) / Base->Frequency);
}

void PartialFlow::applyTrips() {
  for (auto [Block, At] : enumerate(Blocks)) {
    if (At.IsKnown || At.Trips == 0)
      continue;
    WeightedSum Entries;
    for (unsigned Index : At.In.Jumps)
      if (const Jump &Way = Jumps[Index]; !Way.goesBack())
        Entries.add(Way.IsKnown ? Way.Count : guessOf(Way));
    setCount(Block, Entries.times(At.Trips));
    propagate();
  }
}

/// Where the members of an equation are loops, the likeliest does all that is
/// left. Other members are copies that share alike.
void PartialFlow::guessEquations() {
  for (auto [Index, Open] : enumerate(Equations)) {
    auto Rank = [&](Member Each) {
      return std::pair(Blocks[Each.Block].IsHeader,
                       Blocks[Each.Block].Frequency);
    };
    if (Open.Unknown.empty())
      continue;
    if (Member First = std::ranges::max(Open.Unknown, {}, Rank);
        Blocks[First.Block].IsHeader)
      setCount(First.Block, Open.Rest.times(1 / First.Weight));
    shareEvenly(Index);
    propagate();
  }
}

/// What is still unknown forms cycles, if directions are ignored, and any flow
/// round such a cycle agrees with all that is known. So one jump of each is
/// guessed, and the others follow, as in FlowGraph.h. To guess more than that
/// would make flow appear from nowhere.
void PartialFlow::guessJumps() {
  // Each side of a block is a node here. Node 0 is where control comes from and
  // goes to.
  IntEqClasses Forest(2 * Blocks.size() + 1);
  auto NodeOf = [&](unsigned Block, bool IsOut) {
    const Side &Ways = IsOut ? Blocks[Block].Out : Blocks[Block].In;
    return Ways.Jumps.empty() ? 0 : 2 * Block + IsOut + 1;
  };
  auto ClosesCycle = [&](unsigned A, unsigned B) {
    A = Forest.join(A, Forest.findLeader(A));
    B = Forest.join(B, Forest.findLeader(B));
    Forest.join(A, B);
    return A == B;
  };
  for (auto [Block, At] : enumerate(Blocks))
    if (!At.IsKnown && ClosesCycle(NodeOf(Block, false), NodeOf(Block, true)))
      setCount(Block, {});

  // A loop of which nothing is known is taken not to repeat. After that, a
  // guess does least harm at the branch that runs least.
  auto HarmOfGuess = [&](unsigned Index) {
    const Jump &Way = Jumps[Index];
    if (Way.goesBack() && !Blocks[Way.To].IsKnown)
      return std::pair(0.0, 0.0);
    const Node &From = Blocks[Way.From];
    return std::pair(From.Out.Unknown == 1 ? HUGE_VAL : From.Frequency,
                     Way.Probability);
  };
  std::vector<unsigned> Unknown;
  for (auto [Index, Way] : enumerate(Jumps))
    if (!Way.IsKnown)
      Unknown.push_back(Index);
  std::ranges::sort(Unknown, std::greater(), [&](unsigned Index) {
    return std::pair(HarmOfGuess(Index), Index);
  });
  std::vector<unsigned> Guessed;
  for (unsigned Index : Unknown)
    if (ClosesCycle(NodeOf(Jumps[Index].From, true),
                    NodeOf(Jumps[Index].To, false)))
      Guessed.push_back(Index);

  std::ranges::sort(Guessed, {}, [&](unsigned Index) {
    return std::pair(Jumps[Index].From, Index);
  });
  for (unsigned Index : Guessed) {
    const Jump &Way = Jumps[Index];
    assert(!Way.IsKnown && "no guessed jump follows from the others");
    setJump(Index, Way.goesBack() && !Blocks[Way.To].IsKnown ? WeightedSum()
                                                             : guessOf(Way));
    propagate();
  }
}

void PartialFlow::complete() {
  propagate();
  favourLoops();
  guessFrequencies();
  applyTrips();
  guessEquations();
  guessJumps();
  propagate();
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
