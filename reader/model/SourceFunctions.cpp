#include "reader/model/SourceFunctions.h"

#include "reader/model/Branches.h"

#include <map>

using namespace llvm;

namespace profcc {

static bool anyRanOnly(FunctionList Functions) {
  return any_of(Functions, std::mem_fn(&Function::RanOnly));
}

bool SourceFunction::ran() const {
  return any_of(Instances, std::mem_fn(&Function::ran));
}

std::uint64_t SourceFunction::entries() const {
  std::uint64_t Sum = 0;
  for (const Function *F : Instances)
    Sum = SaturatingAdd(Sum, F->Entries);
  return anyRanOnly(Instances) ? Sum != 0 : Sum;
}

std::vector<Branch> SourceFunction::graphBranches() const {
  if (Instances.size() == 1)
    return findGraphBranches(first());
  std::vector<Branch> Sum;
  bool RanOnly = anyRanOnly(Instances);
  for (const Function *F : Instances)
    addBranches(Sum, findGraphBranches(*F), RanOnly);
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
  std::map<SourcePosition, std::size_t> Index;
  for (const Function *F : Functions) {
    if (!isWritten(*F))
      continue;
    // Without a column, two functions on one line may well be unrelated.
    std::size_t At = Groups.size();
    if (F->Origin == FunctionOrigin::Written)
      At = Index.try_emplace(F->position(), At).first->second;
    if (At == Groups.size())
      Groups.emplace_back();
    Groups[At].Instances.push_back(F);
  }
  return Groups;
}

} // namespace profcc
