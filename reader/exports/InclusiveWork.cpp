#include "reader/exports/InclusiveWork.h"

#include "llvm/ADT/SCCIterator.h"

namespace {

struct CallNode {
  const profcc::Function *Code = nullptr; ///< None for the root of them all.
  std::vector<const CallNode *> Callees;
};

} // namespace

template <> struct llvm::GraphTraits<const CallNode *> {
  using NodeRef = const CallNode *;
  using ChildIteratorType = std::vector<NodeRef>::const_iterator;
  static NodeRef getEntryNode(NodeRef Root) { return Root; }
  static auto child_begin(NodeRef Node) { return Node->Callees.begin(); }
  static auto child_end(NodeRef Node) { return Node->Callees.end(); }
};

using llvm::SaturatingAdd;

namespace profcc {

static bool isCounted(const Function &Caller, const Call &Site) {
  return !Caller.RanOnly && Site.Count && Site.Target != NoFunction;
}

InclusiveWork::InclusiveWork(const Model &M)
    : M(M), GroupOf(M.Functions.size()) {
  std::vector<CallNode> Nodes(M.Functions.size());
  CallNode Root;
  for (auto [Node, F] : llvm::zip_equal(Nodes, M.Functions)) {
    Node.Code = &F;
    Root.Callees.push_back(&Node);
    for (const Call &C : F.Calls)
      if (isCounted(F, C))
        Node.Callees.push_back(&Nodes[C.Target]);
  }

  // Callees come before their callers, and the root comes last.
  for (auto Cycle = llvm::scc_begin<const CallNode *>(&Root);
       Cycle->front() != &Root; ++Cycle)
    addGroup(llvm::to_vector(
        llvm::map_range(*Cycle, [](auto *N) { return N->Code; })));
}

void InclusiveWork::addGroup(FunctionList Members) {
  for (const Function *F : Members)
    GroupOf[M.idOf(*F)] = Groups.size();
  Group Sum;
  std::uint64_t CallsWithin = 0;
  for (const Function *F : Members) {
    Sum.Work = SaturatingAdd(Sum.Work, ofFunction(*F));
    Sum.Entries = SaturatingAdd(Sum.Entries, F->Entries);
    for (const Call &C : F->Calls)
      if (isCounted(*F, C) && GroupOf[C.Target] == Groups.size())
        CallsWithin = SaturatingAdd(CallsWithin, C.Count);
  }
  Sum.Entries -= std::min(Sum.Entries, CallsWithin);
  Groups.push_back(Sum);
}

std::uint64_t InclusiveWork::ofCall(const Function &Caller,
                                    const Call &Site) const {
  if (!isCounted(Caller, Site) ||
      GroupOf[Site.Target] == GroupOf[M.idOf(Caller)])
    return 0;
  const Group &Callee = Groups[GroupOf[Site.Target]];
  return static_cast<unsigned __int128>(Callee.Work) * Site.Count /
         std::max(Callee.Entries, Site.Count);
}

std::uint64_t InclusiveWork::ofFunction(const Function &F) const {
  std::uint64_t Work = F.Work;
  for (const Call &C : F.Calls)
    Work = SaturatingAdd(Work, ofCall(F, C));
  return Work;
}

} // namespace profcc
