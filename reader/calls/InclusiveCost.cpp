#include "reader/calls/InclusiveCost.h"

#include "reader/calls/BoundedCosts.h"
#include "reader/calls/SampledCosts.h"
#include "reader/calls/StacksOfSamples.h"

using namespace llvm;

namespace profcc {

Error checkHasCounts(FunctionList Functions, StringRef Output) {
  if (Functions.empty() ||
      !all_of(Functions, [](const Function *F) { return F->RanOnly; }))
    return Error::success();
  return createStringError(
      Output + " needs counts, and this code was built with "
               "--prof-counters=covered, which records only what ran");
}

std::unique_ptr<InclusiveCost> InclusiveCost::of(const Model &M, Measure By) {
  if (std::optional<StackTree> Sampled = sampledStacks(M, By))
    return costsOfStacks(M, By, std::move(*Sampled));
  return boundCosts(M, By);
}

Note noteOnWideRanges() {
  return {
      "bounded",
      "Counts alone give only a range for what a function costs with its "
      "callees. Run the program under 'profread run' to sample its stacks."};
}

bool isWide(CostRange Range, double Whole) {
  return static_cast<double>(Range.Most - Range.Least) > Whole / 20;
}

std::vector<Note> notesOnStacks(const InclusiveCost &Costs) {
  if (infoOf(Costs.measure()).IsSampled)
    return {};
  if (Costs.isSampled())
    return {{"sampled",
             "Each function's amount is shared among its stacks by samples."}};
  if (none_of(Costs.stacks().frames(), [](const StackTree::Frame &Each) {
        return Each.Called.Name == UnknownCallers;
      }))
    return {};
  return {{"bounded", "Each stack and call has the least cost that the counts "
                      "prove; stacks have the "
                      "rest under [unknown callers]. Run the program under "
                      "'profread run' to sample its stacks."}};
}

} // namespace profcc
