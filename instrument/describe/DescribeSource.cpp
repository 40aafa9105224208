#include "instrument/describe/DescribeSource.h"

using namespace llvm;

namespace profcc {
namespace {

class SourceDescriber {
public:
  SourceDescriber(const Outline &Syntax, const ProbeCounts &Counts,
                  Describer &Files, FunctionDescription &Out)
      : Syntax(Syntax), Counts(Counts), Files(Files), Out(Out) {}

  void run() {
    for (const auto &[Id, Found] : Counts) {
      const Probe &What = Syntax.Probes[Id];
      if (What.Kind == Probe::Function)
        describeFunction(Syntax.Functions[What.Subject]);
      else if (What.Kind == Probe::Loop)
        describeLoop(Syntax.Loops[What.Subject], Found);
    }
    describeStatements();
    for (ProbeId Id : listedBranches(
             Syntax, to_vector_of<ProbeId>(make_first_range(Counts))))
      describeBranch(Syntax.Branches[Syntax.Probes[Id].Subject], Counts.at(Id));
    Out.Source.Hash = hashOf(Structure);
  }

private:
  SourceLine translate(SourceLine Where) {
    return {Files.indexOf(Syntax, Where.File), Where.Line};
  }

  SourcePosition translate(SourcePosition At) {
    Structure.append({At.Where.Line, At.Column, At.Ordinal});
    return {translate(At.Where), At.Column, At.Ordinal};
  }

  void describeFunction(const FunctionOutline &F) {
    SourcePosition At = translate(F.Position);
    Out.Where = At.Where;
    Out.Source.Origin = FunctionOrigin::Written;
    Out.Source.Column = At.Column;
    Out.Source.Ordinal = At.Ordinal;
  }

  /// Most lines have several probes in one piece, which need one entry.
  void describeStatements() {
    struct Entry {
      std::uint32_t Line, Piece, File;
      ValueId Count;
      auto operator<=>(const Entry &) const = default;
    };
    std::vector<Entry> Entries;
    for (const auto &[Id, Found] : Counts)
      for (SourceLine Where : Syntax.Probes[Id].Lines)
        Entries.push_back({Where.Line, Found.Piece, Where.File, Found.Count});
    std::ranges::sort(Entries);
    Entries.erase(unique(Entries), Entries.end());
    for (auto [Line, Piece, File, Count] : Entries) {
      Out.Source.Statements.push_back(
          {translate(SourceLine{File, Line}), Count});
      Structure.append({Line, Piece});
    }
  }

  void describeBranch(const BranchOutline &Branch, const ProbeCount &Found) {
    BranchDescription &Described = Out.Source.Branches.emplace_back();
    Described = {translate(Branch.Position),
                 Branch.IsSwitch,
                 Branch.InAssert,
                 Found.Block,
                 Branch.Text,
                 {}};
    for (auto [Index, Arm] : enumerate(Branch.Arms))
      Described.Arms.push_back(
          {Arm.Label, Found.Arms.empty() ? ZeroValue : Found.Arms[Index]});
    Structure.push_back(Branch.Arms.size());
  }

  void describeLoop(const LoopOutline &Loop, const ProbeCount &Body) {
    // A loop that is only ever jumped into has no code at its start.
    auto Start = Counts.find(Loop.Start);
    Out.Source.Loops.push_back(
        {translate(Loop.Position), Loop.Depth, Body.Block,
         Start == Counts.end() ? ZeroValue : Start->second.Count, Body.Count});
  }

  const Outline &Syntax;
  const ProbeCounts &Counts;
  Describer &Files;
  FunctionDescription &Out;
  SmallVector<std::uint64_t, 64> Structure; ///< What the hash is taken of.
};

} // namespace

std::vector<ProbeId> listedBranches(const Outline &Syntax,
                                    ArrayRef<ProbeId> Probes) {
  auto BranchOf = [&](ProbeId Id) -> const BranchOutline & {
    return Syntax.Branches[Syntax.Probes[Id].Subject];
  };
  std::vector<ProbeId> Listed;
  for (ProbeId Id : Probes)
    if (Syntax.Probes[Id].Kind == Probe::Branch && BranchOf(Id).IsListed)
      Listed.push_back(Id);
  std::ranges::sort(Listed, {}, [&](ProbeId Id) {
    const SourcePosition &At = BranchOf(Id).Position;
    return std::tuple(At.Where.Line, At.Column, Id);
  });
  return Listed;
}

void describeSource(const Outline &Syntax, const ProbeCounts &Counts,
                    Describer &Files, FunctionDescription &Out) {
  SourceDescriber(Syntax, Counts, Files, Out).run();
}

} // namespace profcc
