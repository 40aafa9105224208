#include "reader/calls/InclusiveCost.h"

#include "reader/calls/CallGraph.h"

#include "reader/calls/CallOrder.h"

using namespace llvm;

namespace profcc {

std::vector<Note> notesOnInclusiveCost(const Model &M) {
  std::vector<Note> Notes{{"apportioned", ApportionedNote.str()}};
  if (lacksCallTargets(M))
    Notes.push_back(
        {"no-call-targets",
         "What was called through a pointer stands at the top, and not under "
         "its caller. Build with --prof-detail to record such calls."});
  return Notes;
}

Error checkHasCounts(FunctionList Functions, StringRef Output) {
  if (Functions.empty() ||
      !all_of(Functions, [](const Function *F) { return F->RanOnly; }))
    return Error::success();
  return createStringError(
      Output + " needs counts, and this code was built with "
               "--prof-counters=covered, which records only what ran");
}

InclusiveCost::InclusiveCost(const Model &M, Measure By)
    : M(M), By(By), Functions(M.Functions.size()) {
  CallGraph Calls(M);
  Order = orderTopDown(M, Calls);
  for (auto [Rank, F] : enumerate(Order)) {
    Functions[M.idOf(*F)] = {.Rank = Rank, .FirstSite = Sites.size()};
    Sites.resize(Sites.size() + F->Calls.size());
  }

  for (const Function *F : reverse(Order)) {
    FunctionFacts &Facts = Functions[M.idOf(*F)];
    Facts.Inclusive = amountOf(*F, By);
    for (const Call &Site : F->Calls)
      Facts.Inclusive = SaturatingAdd(Facts.Inclusive, ofCall(*F, Site));

    auto Payers = make_filter_range(Calls.callersOf(*F), [&](const Caller &C) {
      return isCountedCall(*C.From, *C.Site) && !isRecursive(*C.From, *C.Site);
    });
    std::uint64_t CallsLeft = Calls.unexplainedEntries(*F);
    for (const Caller &C : Payers)
      CallsLeft = SaturatingAdd(CallsLeft, C.Site->Count);

    // Each takes its share of what is left, so that rounding loses nothing.
    Facts.FromOutside = Facts.Inclusive;
    for (const auto &[From, Site] : Payers) {
      std::uint64_t Made = std::min(Site->Count, CallsLeft);
      std::uint64_t Share = portion(Facts.FromOutside, Made, CallsLeft);
      Sites[indexOf(*From, *Site)] = Share;
      Facts.FromOutside -= Share;
      CallsLeft -= Made;
    }
  }
}

bool InclusiveCost::isRecursive(const Function &Caller,
                                const Call &Site) const {
  return isCountedCall(Caller, Site) &&
         Functions[Site.Target].Rank <= Functions[M.idOf(Caller)].Rank;
}

std::size_t InclusiveCost::indexOf(const Function &Caller,
                                   const Call &Site) const {
  std::size_t Index = &Site - Caller.Calls.data();
  assert(Index < Caller.Calls.size() && "not one of the caller's own sites");
  return Functions[M.idOf(Caller)].FirstSite + Index;
}

} // namespace profcc
