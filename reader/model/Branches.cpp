#include "reader/model/Branches.h"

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
  const Block &From = F.Blocks[Out.front().From];
  Branch B{Kind, Out.front().From, From.End, From.EndColumn, 0, {}};
  for (const Edge &E : Out) {
    if (E.Kind == EdgeKind::Unwind || E.Kind == EdgeKind::Hidden)
      continue;
    B.Arms.push_back(&E);
    B.Count = F.RanOnly ? B.Count | E.Count : SaturatingAdd(B.Count, E.Count);
  }
  std::ranges::sort(B.Arms, {},
                    [](const Edge *E) { return std::pair(E->Kind, E); });
  return B;
}

} // namespace

std::vector<Branch> findBranches(const Function &F) {
  std::vector<Branch> Branches;
  for (ArrayRef<Edge> Rest = F.Edges; !Rest.empty();) {
    ArrayRef<Edge> Out = Rest.take_while(
        [&](const Edge &E) { return E.From == Rest.front().From; });
    Rest = Rest.drop_front(Out.size());
    if (std::optional<Branch::Form> Kind = formOf(Out))
      if (Branch B = makeBranch(F, *Kind, Out); B.Arms.size() > 1)
        Branches.push_back(std::move(B));
  }
  return Branches;
}

std::string armLabel(const Function &F, const Edge &Arm) {
  switch (Arm.Kind) {
  case EdgeKind::True:
    return "true";
  case EdgeKind::False:
    return "false";
  case EdgeKind::Case:
    return "case " + Arm.Cases.str();
  case EdgeKind::Default:
    return "default";
  default:
    return "to " + F.Blocks[Arm.To].Name.str();
  }
}

} // namespace profcc
