#include "reader/model/SourceFunctions.h"

#include "reader/model/Branches.h"

using namespace llvm;

namespace profcc {

static Qualifiers qualifiersOf(FunctionList Functions) {
  Qualifiers All;
  for (const Function *F : Functions)
    All |= *F;
  return All;
}

bool SourceFunction::ran() const {
  return any_of(Instances, std::mem_fn(&Function::ran));
}

std::uint64_t SourceFunction::entries() const {
  std::uint64_t Sum = 0;
  for (const Function *F : Instances)
    Sum = SaturatingAdd(Sum, F->Entries);
  return qualifiersOf(Instances).sum(Sum, 0);
}

std::vector<Branch> SourceFunction::graphBranches() const {
  if (Instances.size() == 1)
    return findGraphBranches(first());
  std::vector<Branch> Sum;
  Qualifiers Kind = qualifiersOf(Instances);
  for (const Function *F : Instances)
    addBranches(Sum, findGraphBranches(*F), Kind);
  // A block belongs to one instance.
  for (Branch &B : Sum)
    B.Block = NoBlock;
  return Sum;
}

bool isWritten(const Function &F) {
  return F.Origin == FunctionOrigin::Unknown
             ? F.Where.Line && !F.Forwards
             : F.Origin == FunctionOrigin::Written;
}

std::vector<SourceFunction> groupBySource(FunctionList Functions) {
  std::vector<SourceFunction> Groups;
  for (const Function *F : Functions) {
    if (!isWritten(*F))
      continue;
    // Without a column, two functions on one line may well be unrelated.
    if (Groups.empty() ||
        Groups.back().first().Origin != FunctionOrigin::Written ||
        Groups.back().first().position() != F->position())
      Groups.emplace_back();
    Groups.back().Instances.push_back(F);
  }
  return Groups;
}

} // namespace profcc
