#include "instrument/feedback/OtherLevels.h"

#include "instrument/describe/DescribeSource.h"
#include "instrument/mark/SourceCounts.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace profcc {
namespace {

/// The recorded arms of each probe, if both sides have the same branches. A
/// debug build has assertions that a release build lacks, so they are left out.
std::optional<DenseMap<ProbeId, ArrayRef<std::uint64_t>>>
pairBranches(ArrayRef<RecordedBranch> Recorded, ArrayRef<ProbeSite> Sites,
             const Outline &Syntax) {
  std::vector<ProbeId> Probes;
  for (const ProbeSite &Site : Sites)
    if (!Site.IsOmitted)
      Probes.push_back(Site.Probe);
  Probes.erase(unique(Probes), Probes.end());

  DenseMap<ProbeId, ArrayRef<std::uint64_t>> Arms;
  for (ProbeId Id : listedBranches(Syntax, Probes)) {
    const BranchOutline &Branch = Syntax.Branches[Syntax.Probes[Id].Subject];
    if (Branch.InAssert)
      continue;
    if (Recorded.empty() || Recorded.front().Text != Branch.Text ||
        Recorded.front().Arms.size() != Branch.Arms.size())
      return std::nullopt;
    Arms[Id] = Recorded.front().Arms;
    Recorded = Recorded.drop_front();
  }
  return Recorded.empty() ? std::optional(std::move(Arms)) : std::nullopt;
}

class EdgeCounter {
public:
  void addBranch(const ProbeSite &Site, const BranchOutline &Branch,
                 ArrayRef<std::uint64_t> Arms) {
    if (!Branch.IsSwitch) {
      Known[Site.Tested] = {Arms[Branch.Negated], Arms[!Branch.Negated]};
      return;
    }
    for (auto [Edge, Count] :
         zip_equal(edgesOfArms(cast<SwitchInst>(*Site.Next), Branch), Arms))
      Cases[Edge] = SaturatingAdd(Cases[Edge], Count);
  }

  /// 0 if it is not known.
  std::uint64_t countOf(BasicBlock *From, BasicBlock *To) {
    auto *Jump = dyn_cast<BranchInst>(From->getTerminator());
    if (!Jump || !Jump->isConditional())
      return Cases.lookup({From, To});
    return outcomesOf(Jump->getCondition())[To != Jump->getSuccessor(0)];
  }

private:
  using Outcomes = std::array<std::uint64_t, 2>; ///< True, then false.

  Outcomes outcomesOf(Value *V) {
    // The entry also ends the search where a phi of a loop leads back to it.
    if (auto [Entry, IsNew] = Known.try_emplace(V); !IsNew)
      return Entry->second;
    Outcomes Found{};
    if (auto *Phi = dyn_cast<PHINode>(V)) {
      Found = outcomesOf(*Phi);
    } else if (auto *I = dyn_cast<Instruction>(V); I && I->getNumOperands()) {
      if (std::optional<bool> Agrees = agreesWith(*I, I->getOperand(0))) {
        Outcomes Before = outcomesOf(I->getOperand(0));
        Found = {Before[!*Agrees], Before[*Agrees]};
      }
    }
    return Known[V] = Found;
  }

  /// For a condition that is a phi, as that of `while (a && b)` is.
  Outcomes outcomesOf(PHINode &Phi) {
    Outcomes Sum{};
    for (auto [Incoming, From] :
         zip_equal(Phi.incoming_values(), Phi.blocks())) {
      Outcomes More{};
      if (auto *Fixed = dyn_cast<ConstantInt>(Incoming))
        More[Fixed->isZero()] = countOf(From, Phi.getParent());
      else
        More = outcomesOf(Incoming);
      Sum = {SaturatingAdd(Sum[0], More[0]), SaturatingAdd(Sum[1], More[1])};
    }
    return Sum;
  }

  DenseMap<const Value *, Outcomes> Known;
  DenseMap<BlockPair, std::uint64_t> Cases;
};

} // namespace

std::optional<RecordedFunction>
fitByConditions(const RecordedFunction &Recorded, Function &F,
                const FunctionDescription &Described,
                const Instrumentation &Work) {
  const Outline *Syntax = Work.Wanted.Syntax.get();
  if (!Syntax || !Recorded.Branches)
    return std::nullopt;
  ArrayRef<ProbeSite> Sites;
  if (auto Found = Work.Probes.find(&F); Found != Work.Probes.end())
    Sites = Found->second;
  auto Arms = pairBranches(*Recorded.Branches, Sites, *Syntax);
  if (!Arms)
    return std::nullopt;

  EdgeCounter Edges;
  for (const ProbeSite &Site : Sites)
    if (auto Found = Arms->find(Site.Probe); Found != Arms->end())
      Edges.addBranch(Site,
                      Syntax->Branches[Syntax->Probes[Site.Probe].Subject],
                      Found->second);

  RecordedFunction Fitted = Recorded;
  Fitted.Shape = Described.Shape;
  Fitted.Blocks.assign(Described.Blocks.size(), *max_element(Recorded.Blocks));
  Fitted.Blocks.front() = Recorded.Blocks.front();
  Fitted.Edges.clear();
  auto Blocks = to_vector(make_pointer_range(F));
  for (const EdgeDescription &Edge : Described.Edges)
    Fitted.Edges.push_back(Edges.countOf(Blocks[Edge.From], Blocks[Edge.To]));
  return Fitted;
}

} // namespace profcc
