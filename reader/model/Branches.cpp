#include "reader/model/Branches.h"

#include <map>

using namespace llvm;

namespace profcc {
namespace {

std::optional<Branch::Form> formOf(ArrayRef<Edge> Out) {
  for (const Edge &E : Out) {
    if (E.Kind == EdgeKind::True || E.Kind == EdgeKind::False)
      return Branch::Condition;
    if (E.Kind == EdgeKind::Case || E.Kind == EdgeKind::Default)
      return Branch::Switch;
    if (E.Kind == EdgeKind::Computed)
      return Branch::Computed;
  }
  return std::nullopt;
}

Branch makeBranch(const Function &F, Branch::Form Kind, ArrayRef<Edge> Out) {
  SmallVector<Edge, 2> Ways(Out);
  std::ranges::sort(Ways, {},
                    [](const Edge &E) { return std::pair(E.Kind, E.To); });
  Branch B;
  B.Kind = Kind;
  B.Block = Out.front().From;
  B.Where = F.Blocks[B.Block].End;
  B.Column = F.Blocks[B.Block].EndColumn;
  for (const Edge &E : Ways) {
    if (E.Kind == EdgeKind::Unwind || E.Kind == EdgeKind::Hidden)
      continue;
    B.Arms.push_back({armLabel(F, E), E.Count});
    B.Count = F.sum(B.Count, E.Count);
  }
  return B;
}

/// Two builds of a switch may differ in their cases, as under #ifdef.
void addArms(Branch &Sum, const Branch &More, Qualifiers Kind) {
  Sum.Count = Kind.sum(Sum.Count, More.Count);
  for (auto [Index, Way] : enumerate(More.Arms)) {
    Arm *Same = Index < Sum.Arms.size() && Sum.Arms[Index].Label == Way.Label
                    ? &Sum.Arms[Index]
                    : std::ranges::find(Sum.Arms, Way.Label, &Arm::Label);
    if (Same == Sum.Arms.end())
      Same = Sum.Arms.insert(std::prev(Same), {Way.Label});
    Same->Count = Kind.sum(Same->Count, Way.Count);
  }
}

} // namespace

std::vector<Branch> findBranches(const Function &F) {
  std::vector<Branch> Branches(F.Branches.begin(), F.Branches.end());
  std::ranges::move(findGraphBranches(F), std::back_inserter(Branches));
  return Branches;
}

std::vector<Branch> findGraphBranches(const Function &F) {
  assert(F.HasBody);
  std::vector<Branch> Branches;
  for (ArrayRef<Edge> Rest = F.Edges; !Rest.empty();) {
    ArrayRef<Edge> Out = Rest.take_while(
        [&](const Edge &E) { return E.From == Rest.front().From; });
    Rest = Rest.drop_front(Out.size());
    // The targets of a computed goto are known only from the graph.
    std::optional<Branch::Form> Kind = formOf(Out);
    bool HasSource = F.Origin != FunctionOrigin::Unknown;
    if (!Kind || (HasSource && Kind != Branch::Computed))
      continue;
    Branch B = makeBranch(F, *Kind, Out);
    if (B.Arms.size() < 2)
      continue;
    if (F.Graphs.size() > 1)
      addBranches(Branches, B, F);
    else
      Branches.push_back(std::move(B));
  }
  return Branches;
}

void addBranches(std::vector<Branch> &Sum, ArrayRef<Branch> More,
                 Qualifiers Kind) {
  // The IR's branches can share a position. They pair up in their order.
  std::multimap<std::pair<SourcePosition, Branch::Form>, std::size_t> Unpaired;
  for (auto [Index, B] : enumerate(Sum))
    Unpaired.insert({{B.position(), B.Kind}, Index});
  for (const Branch &B : More) {
    auto [Same, End] = Unpaired.equal_range({B.position(), B.Kind});
    if (Same == End) {
      Sum.push_back(B);
      Sum.back().Count = 0;
      for (Arm &Way : Sum.back().Arms)
        Way.Count = 0;
      addArms(Sum.back(), B, Kind);
      continue;
    }
    addArms(Sum[Same->second], B, Kind);
    Unpaired.erase(Same);
  }
}

void sumSourceBranches(FunctionList Functions,
                       function_ref<void(const Branch &)> Visit) {
  struct Copy {
    SourcePosition Position;
    std::size_t Order;
    const Branch *Counted;
    Qualifiers Kind;
  };
  std::vector<Copy> Copies;
  for (const Function *F : Functions)
    for (const Branch &B : F->Branches)
      Copies.push_back({B.position(), Copies.size(), &B, *F});
  if (!std::ranges::is_sorted(Copies, {}, &Copy::Position))
    std::ranges::sort(Copies, {}, [](const Copy &C) {
      return std::tie(C.Position, C.Order);
    });
  for (ArrayRef<Copy> Rest = Copies; !Rest.empty();) {
    ArrayRef<Copy> Same = Rest.take_while(
        [&](const Copy &C) { return C.Position == Rest.front().Position; });
    Rest = Rest.drop_front(Same.size());
    if (Same.size() == 1) {
      Visit(*Same.front().Counted);
      continue;
    }
    std::vector<Branch> Sums;
    for (const Copy &C : Same)
      addBranches(Sums, *C.Counted, C.Kind);
    for_each(Sums, Visit);
  }
}

std::string armLabel(const Function &F, const Edge &Way) {
  switch (Way.Kind) {
  case EdgeKind::True:
    return "true";
  case EdgeKind::False:
    return "false";
  case EdgeKind::Case:
    return "case " + Way.Cases.str();
  case EdgeKind::Default:
    return "default";
  default:
    return "to " + F.Blocks[Way.To].Name.str();
  }
}

} // namespace profcc
