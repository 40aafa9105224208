#include "reader/model/TimeFindings.h"

#include "reader/model/Measure.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace profcc {
namespace {

constexpr double NotableShare = 0.02;
constexpr double SlowFactor = 5;

bool isNotable(const Model &M, const Amounts &Part) {
  return Part.OwnTime >= NotableShare * M.Sampled.cpuTime() &&
         !M.Sampled.isFromFewCpuSamples(Part.OwnTime);
}

/// The symbol that a sample has need not be the name that was called: `memcpy`
/// runs as `__memmove_avx_unaligned_erms`. So a line's only call is taken too.
void nameCall(OutsideTime &Spent) {
  SmallVector<std::pair<StringRef, std::uint64_t>> Made;
  auto Add = [&](StringRef Callee, std::uint64_t Count) {
    auto *Same = find_if(Made, [&](auto Each) { return Each.first == Callee; });
    (Same == Made.end() ? Made.emplace_back(Callee, 0) : *Same).second += Count;
  };
  for (const UncountedCall &Site : Spent.Caller->UncountedCalls)
    if (Site.Where == Spent.Where)
      Add(Site.Callee, Site.Count);
  // Only the source's calls tell of those through pointers.
  bool KnowsOptimisedCalls = !Made.empty();
  for (const Call &Site : Spent.Caller->Calls)
    if (Site.Where == Spent.Where && Site.Target == NoFunction && Site.Count &&
        (!KnowsOptimisedCalls || Site.Callee.empty()))
      Add(Site.Callee, Site.Count);
  for (auto [Callee, Count] : Made)
    if (Callee == Spent.Callee || (Made.size() == 1 && !Callee.empty()))
      std::tie(Spent.Callee, Spent.Calls) = std::pair(Callee, Count);
}

} // namespace

std::vector<OutsideTime> findOutsideTime(const Model &M,
                                         FunctionList Functions) {
  ArrayRef<SampledCall> Frames = M.Sampled.Frames;
  std::map<std::tuple<const Function *, SourceLine, StringRef>, OutsideTime>
      Sums;
  for (const SampledCall &Frame : Frames) {
    OutsideTime Spent{.Where = {}, .Callee = {}, .Time = Frame.Time};
    if (Frame.Code != NoFunction)
      Spent.Time.User = 0;
    if (!Spent.Time.User && !Spent.Time.Kernel && !Spent.Time.Blocked)
      continue;
    if (Frame.Owner == SampledCall::None) {
      if (Functions.size() != M.Functions.size())
        continue;
      Spent.Callee = Frame.Name;
    } else {
      const SampledCall &Owner = Frames[Frame.Owner];
      Spent.Caller = &M.Functions[Owner.Code];
      Spent.Where = Owner.Where;
      if (!std::ranges::binary_search(Functions, Spent.Caller))
        continue;
      for (const SampledCall *At = &Frame; At != &Owner;
           At = &Frames[At->Parent])
        Spent.Callee = At->Name;
      if (!Spent.Callee.empty())
        nameCall(Spent);
    }
    auto [Entry, IsNew] =
        Sums.try_emplace({Spent.Caller, Spent.Where, Spent.Callee}, Spent);
    if (!IsNew)
      Entry->second.Time.add(Spent.Time);
  }
  auto All = make_second_range(Sums);
  return {All.begin(), All.end()};
}

std::vector<const Function *> mayHaveSlowLines(const Model &M,
                                               FunctionList Functions) {
  std::vector<const Function *> Found;
  if (M.HasCosts && M.Sampled.CoversAllRuns)
    copy_if(Functions, std::back_inserter(Found),
            [&](const Function *F) { return isNotable(M, *F); });
  return Found;
}

std::vector<SlowLine> findSlowLines(const Model &M, FunctionList Functions) {
  // A program that is slow throughout is held against one instruction in each
  // nanosecond, which any processor of today exceeds when nothing stalls it.
  double Usual = std::min(
      totalOf(M, Measure::OwnTime) / totalOf(M, Measure::Instructions), 1.0);
  std::vector<SlowLine> Found;
  for (const Function *F : Functions) {
    for (const FunctionLine &Line : F->Lines) {
      if (!isNotable(M, Line) || Line.Count == 0)
        continue;
      double Each =
          static_cast<double>(Line.OwnTime) /
          static_cast<double>(std::max(Line.Instructions, Line.Count));
      if (Each >= SlowFactor * Usual)
        Found.push_back({F, &Line, Each});
    }
  }
  return Found;
}

std::vector<Note> notesOnTime(const Model &M) {
  std::vector<Note> Notes;
  if (!M.HasSamples)
    return Notes;
  const SampledStacks &Sampled = M.Sampled;
  if (!Sampled.CoversAllRuns)
    Notes.push_back(
        {"partly-sampled",
         "Some of the runs were not sampled, so time is not divided by counts. "
         "Run 'profread reset' before 'profread run', or give that a profile "
         "of its own with -o."});

  double Lost = 0;
  std::vector<bool> IsLost;
  for (const SampledCall &Frame : Sampled.Frames) {
    IsLost.push_back(Frame.Parent == SampledCall::None
                         ? Frame.Name == UnknownCallers
                         : IsLost[Frame.Parent]);
    if (IsLost.back())
      Lost += static_cast<double>(Frame.Time.User + Frame.Time.Kernel);
  }
  auto IsNotable = [&](double Time) {
    return Time > NotableShare * static_cast<double>(Sampled.cpuTime());
  };
  if (IsNotable(Lost))
    Notes.push_back(
        {"stacks-cut",
         formatv("{0:P0} of the time has no whole stack, and stands under {1}. "
                 "Fibers, generated code and code without unwind tables end a "
                 "stack.",
                 Lost / static_cast<double>(Sampled.cpuTime()),
                 UnknownCallers)});
  if (IsNotable(static_cast<double>(Sampled.WithoutLines)))
    Notes.push_back(
        {"no-line-tables",
         "Some counted code had no line tables, so its time is not known by "
         "line or by inlined function. Do not strip it or build it with -g0."});
  return Notes;
}

} // namespace profcc
