#include "reader/coverage/CoveredDecision.h"

using namespace llvm;

namespace profcc {

Ratio CoveredDecision::shown() const {
  Ratio Shown;
  for (const CoveredCondition &Condition : Conditions)
    if (Condition.counts())
      Shown.add(Condition.IsShown);
  return Shown;
}

std::vector<NeededVector> CoveredDecision::needed() const {
  std::vector<std::uint32_t> Wanted;
  for (auto [Index, Condition] : enumerate(Conditions))
    if (Condition.counts() && !Condition.IsShown)
      Wanted.push_back(Index);
  if (Wanted.empty() || Reason != Uncounted::No)
    return {};
  return findNeeded(Graph, Constants,
                    to_vector_of<TestVector>(make_first_range(Ran)), Wanted);
}

std::string CoveredDecision::obstacle() const {
  switch (Reason) {
  case Uncounted::No:
    break;
  case Uncounted::TooManyConditions:
    return "it has more than " + std::to_string(MaxConditions) + " conditions";
  case Uncounted::TooManyVectors:
    return "it has more than " + std::to_string(MaxVectors) + " vectors";
  case Uncounted::TooManyForFlags:
    return "it has too many vectors for --prof-counters=covered";
  case Uncounted::UnseenCondition:
    return "the value of one of its conditions is not counted";
  }
  return "";
}

} // namespace profcc
