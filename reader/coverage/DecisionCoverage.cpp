#include "reader/coverage/DecisionCoverage.h"

#include "reader/load/SolvedModule.h"

#include "llvm/ADT/BitVector.h"

using namespace llvm;

namespace profcc {
namespace {

class DecisionCollector {
public:
  DecisionCollector(const Model &M, FunctionList Functions,
                    const CoverageOptions &Options)
      : M(M), Options(Options), IsSelected(M.Functions.size()) {
    for (const Function *F : Functions)
      IsSelected.set(M.idOf(*F));
  }

  Error add(const SolvedModule &Module) {
    const std::vector<FunctionCopy> &Copies = Module.Loaded.Copies;
    if (!Module.description().Parts.contains(PartKind::Decisions)) {
      if (auto Copy = find_if(Copies, [&](auto &C) { return ownerOf(C); });
          Copy != Copies.end() && !WithoutDecisions)
        WithoutDecisions = ownerOf(*Copy);
      return Error::success();
    }
    auto Decisions = decodeDecisions(Module.description());
    if (!Decisions)
      return Decisions.takeError();
    for (const DecisionDescription &Decision : *Decisions) {
      if (Decision.Function >= Copies.size())
        return createStringError("a decision is in no function");
      if (const Function *Owner = ownerOf(Copies[Decision.Function]);
          Owner && (Options.AssertBranches || !Decision.InAssert))
        addForm(Decision, *Owner, Module);
    }
    return Error::success();
  }

  FoundDecisions finish() {
    FoundDecisions Result;
    Result.ByFile.resize(M.Files.size());
    for (auto &[Key, Decision] : Found) {
      judge(Decision);
      if (Decision.shown().Total != 0)
        Result.ByFile[Key.first.Where.File].push_back(std::move(Decision));
    }
    if (WithoutDecisions)
      Result.Unknown = Note{
          "no-decisions",
          "the profile has no decisions for " +
              M.fileOf(*WithoutDecisions).Path +
              ", which was compiled by an older profcc or without a syntax "
              "tree; compile it again for its MC/DC"};
    return Result;
  }

private:
  const Function *ownerOf(const FunctionCopy &Copy) const {
    return Copy.Function != NoFunction && IsSelected[Copy.Function]
               ? &M.Functions[Copy.Function]
               : nullptr;
  }

  void addForm(const DecisionDescription &Form, const Function &Owner,
               const SolvedModule &Module) {
    SourcePosition At = Form.Position;
    At.Where = Module.Loaded.inModel(At.Where);
    CoveredDecision &Sum = Found[{At, Form.Graph}];
    if (!Sum.Owner) {
      Sum.Line = At.Where.Line;
      Sum.Column = At.Column;
      Sum.Text = Form.Text;
      Sum.Owner = &Owner;
      Sum.Graph = Form.Graph;
      for (const ConditionDescription &Condition : Form.Conditions)
        Sum.Conditions.push_back({{}, Condition.Line, Condition.Text.str()});
    }
    Sum |= Owner;
    Sum.Reason = std::max(Sum.Reason, Form.Reason);
    if (!is_contained(Sum.Constants, Form.Constants))
      Sum.Constants.push_back(Form.Constants);
    VectorNumbering Numbers(Form.Graph, Form.Constants);
    for (auto [Number, Value] : enumerate(Form.Counts))
      if (std::uint64_t Count = Module.Values[Value].Count) {
        std::uint64_t &Total = Sum.Ran[Numbers.vector(Number)];
        Total = Sum.sum(Total, Count);
      }
  }

  void judge(CoveredDecision &Decision) const {
    if (Decision.Graph.size() > MaxConditions) {
      for (auto [Index, Condition] : enumerate(Decision.Conditions))
        Condition.CanDecide = Decision.Constants.front()[Index] == NoValue;
      return;
    }
    std::vector<ConditionVerdict> Verdicts = judgeConditions(
        Decision.Graph, Decision.Constants,
        to_vector_of<TestVector>(make_first_range(Decision.Ran)));
    for (auto [Condition, Verdict] : zip_equal(Decision.Conditions, Verdicts)) {
      static_cast<ConditionVerdict &>(Condition) = Verdict;
      Condition.IsShown =
          Options.ByMasking ? Verdict.byMasking() : Verdict.ByUniqueCause;
    }
  }

  const Model &M;
  const CoverageOptions &Options;
  BitVector IsSelected;
  /// The instances of a fold expression have one position, but not one graph.
  std::map<std::pair<SourcePosition, DecisionGraph>, CoveredDecision> Found;
  const Function *WithoutDecisions = nullptr;
};

} // namespace

FoundDecisions findDecisions(const Model &M, FunctionList Functions,
                             const CoverageOptions &Options) {
  DecisionCollector Collector(M, Functions, Options);
  Error Damage = forEachModule(
      M, [&](const SolvedModule &Module) { return Collector.add(Module); });
  FoundDecisions Result = Collector.finish();
  if (Damage)
    Result.Unknown = Note{"no-decisions", toString(std::move(Damage))};
  return Result;
}

} // namespace profcc
