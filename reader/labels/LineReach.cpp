#include "reader/labels/LineReach.h"

#include <queue>

using namespace llvm;
using profcc::layout::ShareReader;

namespace profcc {
namespace {

/// A function's entry, or one of its statements. Its copies add up.
struct CountedSite {
  std::uint32_t Function;
  SourceLine Where; ///< Line 0 if it gives no wanted line a count.
  bool IsEntry;
};

/// Something that depends on a value.
struct Dependent {
  enum Role : std::uint8_t { Adds, Subtracts, Counts };

  ValueId On;
  Role Does;
  std::uint32_t Target; ///< A site if it Counts, and otherwise a sum's value.
};

/// A module's sums, turned round.
struct TurnedModule {
  const CompiledFiles::Module *Source;
  std::vector<Dependent> Dependents; ///< Ordered by the value.
  std::vector<std::uint32_t> Starts; ///< Of those of each value, and the end.

  std::uint64_t endWord() const {
    return Source->FirstWord + Source->Counts->Counters.size();
  }
  ArrayRef<Dependent> dependentsOf(ValueId Value) const {
    return ArrayRef(Dependents)
        .slice(Starts[Value], Starts[Value + 1] - Starts[Value]);
  }

  void addSums(const ModuleDescription &Module) {
    for (std::size_t Index = 0; Index < Module.Sums.size(); ++Index) {
      ValueId Sum = valueOfCounter(Module.CounterCount) + Index;
      for (Term Each : Module.Sums[Index])
        Dependents.push_back(
            {Each.Value, Each.Negative ? Dependent::Subtracts : Dependent::Adds,
             Sum});
    }
    std::ranges::sort(Dependents, {}, &Dependent::On);
    Starts.resize(Module.valueCount() + 1);
    index();
  }

  /// Drops the sums that no site needs, and sets Starts.
  void index() {
    std::vector<bool> IsNeeded(Starts.size());
    auto Serves = [&](const Dependent &Each) {
      return Each.Does == Dependent::Counts || IsNeeded[Each.Target];
    };
    for (const Dependent &Each : reverse(Dependents))
      if (Serves(Each))
        IsNeeded[Each.On] = true;
    std::erase_if(Dependents, std::not_fn(Serves));
    std::ranges::fill(Starts, 0);
    for (const Dependent &Each : Dependents)
      ++Starts[Each.On + 1];
    for (std::size_t Value = 1; Value < Starts.size(); ++Value)
      Starts[Value] += Starts[Value - 1];
  }
};

} // namespace

class LineReach::Solver {
public:
  Solver(const CompiledFiles &Code, const std::vector<bool> &Wanted,
         Detail Level)
      : Code(Code), Wanted(Wanted), Level(Level),
        ByBuild(Code.Counts.Whole.Builds.size()) {}

  Error read();
  void narrow(function_ref<bool(std::uint32_t, SourceLine)> Keeps);
  Reach of(const ShareOwner &Label);
  Reach unlabelled();

  std::vector<PlacedFunction> Functions;

private:
  /// Wraps round, as a sum may pass below zero on its way to a true count.
  using Wide = unsigned __int128;

  void addCopy(const FunctionDescription &Copy, TurnedModule &Module);
  template <typename Visitor, typename Finisher>
  void forEachCounter(const ShareOwner &Label, Visitor Visit, Finisher Finish);
  void pass(const TurnedModule &Module, ValueId Value, Wide Amount);
  void passSums(const TurnedModule &Module);
  Reach collect();

  const CompiledFiles &Code;
  std::vector<bool> Wanted;
  Detail Level;
  std::vector<std::vector<TurnedModule>> ByBuild; ///< Ordered by first word.
  std::vector<CountedSite> Sites;                 ///< Function after function.
  /// The first site of each function, by what makes copies add up.
  std::map<std::tuple<std::string, SourceLine, std::uint64_t, std::size_t>,
           std::uint32_t>
      FirstSites;

  // The state of one label. Between labels it is all zeros, or empty.
  std::vector<Wide> Sums;
  std::priority_queue<ValueId, std::vector<ValueId>, std::greater<>> Pending;
  std::vector<std::uint64_t> SiteCounts;
  std::vector<std::uint32_t> ReachedSites;
};

Error LineReach::Solver::read() {
  for (const CompiledFiles::Module &Source : Code.Modules) {
    if (none_of(Source.Files, [&](std::uint32_t File) { return Wanted[File]; }))
      continue;
    Expected<DescriptionReader> Reader = Code.open(Source);
    if (!Reader)
      return Reader.takeError();
    TurnedModule &Module = ByBuild[Source.BuildIndex].emplace_back();
    Module.Source = &Source;
    if (Error E = Reader->forEachFunction(
            [&](const FunctionDescription &Copy) { addCopy(Copy, Module); }))
      return Code.blame(Source, std::move(E));
    Module.addSums(Reader->module());
    Sums.resize(std::max(Sums.size(), Reader->module().valueCount()));
  }
  for (std::vector<TurnedModule> &Modules : ByBuild)
    std::ranges::sort(Modules, {}, &TurnedModule::endWord);
  SiteCounts.resize(Sites.size());
  return Error::success();
}

void LineReach::Solver::narrow(
    function_ref<bool(std::uint32_t, SourceLine)> Keeps) {
  for (std::vector<TurnedModule> &Modules : ByBuild) {
    for (TurnedModule &Module : Modules) {
      std::erase_if(Module.Dependents, [&](const Dependent &Each) {
        return Each.Does == Dependent::Counts &&
               !Keeps(Sites[Each.Target].Function, Sites[Each.Target].Where);
      });
      Module.index();
    }
  }
}

void LineReach::Solver::addCopy(const FunctionDescription &Copy,
                                TurnedModule &Module) {
  auto InCode = [&](SourceLine Where) {
    return SourceLine{Module.Source->Files[Where.File], Where.Line};
  };
  const SourceLine Start = InCode(Copy.Where);
  const FunctionOrigin Origin = Copy.Source.Origin;
  SmallVector<StatementDescription> Counted{
      {{Start.File, Origin == FunctionOrigin::Generated ? 0 : Start.Line},
       Copy.Pieces.empty() ? ZeroValue : Copy.Pieces.front().Count}};
  std::uint32_t LastLine = Start.Line;
  auto Meet = [&](SourceLine Where, std::optional<ValueId> Count) {
    Where = InCode(Where);
    if (Where.File == Start.File)
      LastLine = std::max(LastLine, Where.Line);
    if (Count && Where.Line && Wanted[Where.File])
      Counted.push_back({Where, *Count});
  };
  if (Level == Detail::Lines) {
    for (const StatementDescription &Each : Copy.Source.Statements)
      Meet(Each.Where, Each.Count);
    for (const LineDescription &Each : Copy.Lines)
      Meet(Each.Where, Origin == FunctionOrigin::Unknown
                           ? std::optional(Copy.Pieces[Each.Piece].Count)
                           : std::nullopt);
  }
  if (!Wanted[Start.File]) {
    if (Counted.size() == 1)
      return;
    Counted.front().Where.Line = 0;
  }

  auto [Known, IsNew] = FirstSites.try_emplace(
      {Copy.Name.str(), Start,
       Origin == FunctionOrigin::Unknown ? Copy.Shape : Copy.Source.Hash,
       Counted.size()},
      Sites.size());
  if (IsNew) {
    std::set<SourceLine> Lines;
    for (auto [Index, Each] : enumerate(Counted)) {
      Sites.push_back({static_cast<std::uint32_t>(Functions.size()), Each.Where,
                       Index == 0});
      Lines.insert(Each.Where);
    }
    Functions.push_back({.Where = Start,
                         .Counted = {Lines.begin(), Lines.end()},
                         .IsGenerated = Origin == FunctionOrigin::Generated});
  }
  std::uint32_t Site = Known->second;
  PlacedFunction &Function = Functions[Sites[Site].Function];
  Function.LastLine = std::max(Function.LastLine, LastLine);
  Function.RanOnly |= Module.Source->Counts->CounterWidth == 1;
  for (const StatementDescription &Each : Counted)
    Module.Dependents.push_back({Each.Count, Dependent::Counts, Site++});
}

/// Calls Visit with each counter that the label has in a wanted module, and
/// Finish after the last of each module.
template <typename Visitor, typename Finisher>
void LineReach::Solver::forEachCounter(const ShareOwner &Label, Visitor Visit,
                                       Finisher Finish) {
  for (const auto &[BuildIndex, Share] : Label.Shares) {
    ShareReader Each = Share.read();
    for (const TurnedModule &Module : ByBuild[BuildIndex]) {
      const std::uint64_t First = Module.Source->FirstWord;
      for (std::uint64_t End = Module.endWord(); Each.Index < End;
           Each.advance())
        if (Each.Index >= First)
          Visit(Module, Each.Index - First, Each.Value);
      Finish(Module);
    }
  }
}

void LineReach::Solver::pass(const TurnedModule &Module, ValueId Value,
                             Wide Amount) {
  for (const Dependent &Each : Module.dependentsOf(Value)) {
    if (Each.Does != Dependent::Counts) {
      if (!Sums[Each.Target])
        Pending.push(Each.Target);
      Sums[Each.Target] += Each.Does == Dependent::Adds ? Amount : -Amount;
    } else if (static_cast<__int128>(Amount) > 0) {
      std::uint64_t &Count = SiteCounts[Each.Target];
      if (!Count)
        ReachedSites.push_back(Each.Target);
      Count = std::min<Wide>(Amount + Count, UINT64_MAX);
    }
  }
}

/// A sum has only earlier values in it, so the lowest one is complete.
void LineReach::Solver::passSums(const TurnedModule &Module) {
  while (!Pending.empty()) {
    ValueId Value = Pending.top();
    Pending.pop();
    if (Wide Amount = std::exchange(Sums[Value], 0))
      pass(Module, Value, Amount);
  }
}

Reach LineReach::Solver::collect() {
  Reach Found;
  std::vector<std::tuple<SourceLine, std::uint32_t, std::uint64_t>> OnLines;
  std::ranges::sort(ReachedSites);
  for (std::uint32_t Index : ReachedSites) {
    const CountedSite &Site = Sites[Index];
    std::uint64_t Count = std::exchange(SiteCounts[Index], 0);
    if (Found.Functions.empty() ||
        Found.Functions.back().Index != Site.Function)
      Found.Functions.push_back({Site.Function, Site.IsEntry ? Count : 0});
    if (Site.Where.Line && Level == Detail::Lines)
      OnLines.emplace_back(Site.Where, Site.Function, Count);
  }
  ReachedSites.clear();

  // A line has the sum, over its functions, of the highest count of each.
  std::ranges::sort(OnLines);
  for (auto [Index, Each] : enumerate(OnLines)) {
    auto [Where, Function, Count] = Each;
    if (Index + 1 < OnLines.size() &&
        std::get<0>(OnLines[Index + 1]) == Where &&
        std::get<1>(OnLines[Index + 1]) == Function)
      continue;
    if (Found.Lines.empty() || Found.Lines.back().Where != Where)
      Found.Lines.push_back({Where, 0, false});
    Reach::Line &Line = Found.Lines.back();
    Line.RanOnly |= Functions[Function].RanOnly;
    Line.Count = Line.RanOnly ? 1 : SaturatingAdd(Line.Count, Count);
  }
  return Found;
}

Reach LineReach::Solver::of(const ShareOwner &Label) {
  forEachCounter(
      Label,
      [&](const TurnedModule &Module, std::uint32_t Counter, Wide Count) {
        pass(Module, valueOfCounter(Counter), Count);
      },
      [&](const TurnedModule &Module) { passSums(Module); });
  return collect();
}

Reach LineReach::Solver::unlabelled() {
  std::vector<std::vector<std::uint64_t>> Rests(Code.Modules.size());
  auto RestOf = [&](const TurnedModule &Module) -> auto & {
    return Rests[Module.Source - Code.Modules.data()];
  };
  for (const std::vector<TurnedModule> &Modules : ByBuild)
    for (const TurnedModule &Module : Modules)
      RestOf(Module) = Module.Source->Counts->Counters;
  for (const ShareOwner &Label : Code.Counts.Labels)
    forEachCounter(
        Label,
        [&](const TurnedModule &Module, std::uint32_t Counter,
            std::uint64_t Count) {
          std::uint64_t &Rest = RestOf(Module)[Counter];
          Rest -= std::min(Rest, Count);
        },
        [](const TurnedModule &) {});
  for (const std::vector<TurnedModule> &Modules : ByBuild) {
    for (const TurnedModule &Module : Modules) {
      for (auto [Counter, Count] : enumerate(RestOf(Module)))
        if (Count)
          pass(Module, valueOfCounter(Counter), Count);
      passSums(Module);
    }
  }
  return collect();
}

Expected<LineReach> LineReach::open(const CompiledFiles &Code,
                                    const std::vector<bool> &Wanted,
                                    Detail Level) {
  auto Self = std::make_unique<Solver>(Code, Wanted, Level);
  if (Error E = Self->read())
    return E;
  return LineReach(std::move(Self));
}

LineReach::LineReach(std::unique_ptr<Solver> Self) : Self(std::move(Self)) {}
LineReach::LineReach(LineReach &&) noexcept = default;
LineReach::~LineReach() = default;

ArrayRef<PlacedFunction> LineReach::functions() const {
  return Self->Functions;
}
void LineReach::narrow(function_ref<bool(std::uint32_t, SourceLine)> Keeps) {
  Self->narrow(Keeps);
}
Reach LineReach::of(const ShareOwner &Label) { return Self->of(Label); }
Reach LineReach::unlabelled() { return Self->unlabelled(); }

} // namespace profcc
