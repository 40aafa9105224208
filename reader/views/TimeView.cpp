#include "reader/views/TimeView.h"

#include "reader/load/Bodies.h"
#include "reader/model/TimeFindings.h"
#include "reader/names/Names.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace profcc {
namespace {

/// The lists after the first leave out what has less than this of the time.
constexpr double LeastShare = 0.005;
constexpr std::size_t RowsInText = 10;

class TimeLister {
public:
  TimeLister(Output &Out, const View &V)
      : Out(Out), V(V), Sampled(V.M.Sampled),
        Whole(static_cast<double>(Sampled.cpuTime())),
        Limit(V.Options.Top || V.Options.Json ? V.Options.rowLimit()
                                              : RowsInText) {}

  void totals();
  void functions();
  void slowLines();
  void outside(StringRef Key, StringRef Heading, Measure By,
               std::vector<OutsideTime> Rows);

private:
  template <typename Row, typename Describer>
  void section(StringRef Key, StringRef Heading, const Ranking<Row> &List,
               Describer Describe) {
    if (Out.json())
      return Out.json()->attributeObject(
          Key, [&] { Out.table("rows", List, Describe); });
    if (List.Rows.empty())
      return;
    Out.page()->heading(Heading);
    Out.table("", List, Describe);
  }

  Output &Out;
  const View &V;
  const SampledStacks &Sampled;
  double Whole;
  std::size_t Limit;
};

void TimeLister::totals() {
  auto Own = static_cast<std::uint64_t>(totalOf(V.M, Measure::OwnTime));
  const SampledTime &All = Sampled.Total;
  std::uint64_t InLibraries = All.User - std::min(All.User, Own);
  if (Document *Json = Out.json()) {
    for (auto [Key, Time] : {std::pair("cpu_seconds", Sampled.cpuTime()),
                             {"seconds", Own},
                             {"library_seconds", InLibraries},
                             {"kernel_seconds", All.Kernel},
                             {"waiting_seconds", All.Blocked}})
      Json->seconds(Key, Time);
    return;
  }
  Page &Text = *Out.page();
  Text.heading("Sampled time (" + Text.explainMark() + "):");
  if (Whole != 0)
    Text.paragraph(formatv("  {0} on the CPU, in {1}: {2} in counted code, {3} "
                           "in libraries, {4} in the kernel",
                           duration(Whole), pluralise(All.CpuSamples, "sample"),
                           share(Own, Whole), share(InLibraries, Whole),
                           share(All.Kernel, Whole)));
  if (All.Blocked != 0)
    Text.paragraph("  " + duration(All.Blocked) +
                   " waiting, summed over the threads");
}

void TimeLister::functions() {
  Ranker<const Function *, std::uint64_t> Best(Limit);
  for (const Function *F : V.Functions)
    if (F->Time != 0)
      Best.add(F->Time, F);
  section("functions", "Functions that took the most time:", Best.finish(),
          [&](Record &R, const Function *F) {
            R.measured({"Time"}, V.M, Measure::Time, F->Time, {});
            R.share({"Time%"}, F->Time, Whole);
            R.shareOf({"Incl%"}, V.M, Measure::Time, F->InclusiveTime, Whole);
            R.count({"Entries", "entries"}, F->Entries, *F);
            R.timeOfEach({"Per call", "nanoseconds_per_call"}, V.M,
                         Measure::Time, F->InclusiveTime,
                         F->weight(F->Entries));
            R.amounts(V.M, *F, *F);
            R.seconds("inclusive_seconds", F->InclusiveTime);
            R.function(*F);
            R.location(V.M, F->Where);
          });
}

void TimeLister::slowLines() {
  std::vector<const Function *> Hot = mayHaveSlowLines(V.M, V.Functions);
  loadBodies(V.M, Hot);
  double Instructions = totalOf(V.M, Measure::Instructions);
  section("slow_lines",
          "Lines that took far more time than their instructions explain:",
          rank(findSlowLines(V.M, Hot), Limit,
               [](const SlowLine &Each) { return Each.Line->OwnTime; }),
          [&](Record &R, const SlowLine &Each) {
            const FunctionLine &Line = *Each.Line;
            R.measured({"Time"}, V.M, Measure::Time, Line.OwnTime, {});
            R.share({"Time%"}, Line.OwnTime, Whole);
            R.share({"Instr%"}, Line.Instructions, Instructions);
            R.count({"Count", "count"}, Line.Count, *Each.Owner);
            R.timeOfEach({"Each", "nanoseconds_each"}, V.M, Measure::Time,
                         Line.OwnTime, Line.Count);
            R.ratio({"ns/instr", "nanoseconds_per_instruction"},
                    Each.NanosecondsPerInstruction, 1);
            R.amounts(V.M, Line, *Each.Owner);
            R.function(*Each.Owner);
            R.location(V.M, Line.Where);
          });
}

void TimeLister::outside(StringRef Key, StringRef Heading, Measure By,
                         std::vector<OutsideTime> Rows) {
  auto TimeOf = [&](const OutsideTime &Each) {
    return By == Measure::Waiting ? Each.Time.Blocked
                                  : Each.Time.User + Each.Time.Kernel;
  };
  // Idle threads wait for long, and must not hide a wait that holds up the
  // work.
  double All = totalOf(V.M, By);
  double Least = Out.json() ? 0 : LeastShare * Whole;
  std::erase_if(Rows, [&](const OutsideTime &Each) {
    return static_cast<double>(TimeOf(Each)) <= Least;
  });
  section(Key, Heading, rank(std::move(Rows), Limit, TimeOf),
          [&](Record &R, const OutsideTime &Each) {
            const Function *F = Each.Caller;
            R.measured({titleOf(By), infoOf(By).Key}, V.M, By, TimeOf(Each),
                       {});
            R.share({shareTitleOf(By)}, TimeOf(Each), All);
            if (By == Measure::Time) {
              R.share({"In kernel"}, Each.Time.Kernel, TimeOf(Each));
              R.seconds("kernel_seconds", Each.Time.Kernel);
            }
            R.number({"Calls", "calls"}, Each.Calls);
            R.timeOfEach({"Per call", "nanoseconds_per_call"}, V.M, By,
                         TimeOf(Each), Each.Calls);
            R.text({"In", "callee"},
                   Each.Callee.empty() ? "[kernel]" : displayName(Each.Callee),
                   Column::Name);
            if (F) {
              R.function(*F);
              R.location(V.M, locationIn(*F, Each.Where));
            } else {
              R.text({"Function"}, "(no counted caller)", Column::Name);
              R.text({"Location"}, "", Column::Path);
            }
          });
}

} // namespace

void listTime(Output &Out, const View &V) {
  TimeLister List(Out, V);
  List.totals();
  List.functions();
  List.slowLines();
  std::vector<OutsideTime> Outside = findOutsideTime(V.M, V.Functions);
  List.outside("library_calls",
               "Time in libraries and in the kernel:", Measure::Time, Outside);
  List.outside("waits", "Where threads waited:", Measure::Waiting, Outside);
}

Error showTime(const View &V) {
  if (!V.M.HasSamples)
    return createStringError("the profile has no time, since " +
                             Twine(WhyNoSamples));
  ViewOptions ByTime = V.Options;
  ByTime.By = Measure::Time;
  View Timed{V.M, V.Functions, ByTime, V.Out};
  Output Out(Timed);
  listTime(Out, Timed);
  return Error::success();
}

} // namespace profcc
