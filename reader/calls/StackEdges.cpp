#include "reader/calls/StackEdges.h"

#include <map>

using namespace llvm;

namespace profcc {

std::vector<StackEdge> edgesOf(const StackTree &Stacks) {
  using Key = std::pair<FunctionId, StringRef>;
  ArrayRef<StackTree::Frame> Frames = Stacks.frames();
  std::vector<std::uint64_t> Sums = Stacks.inclusiveAmounts();
  auto KeyOf = [&](FrameId Id) {
    return Key(Frames[Id].Called.Code, Frames[Id].Called.Name);
  };
  std::map<std::tuple<Key, SourceLine, Key>, std::uint64_t> Amounts;
  for (FrameId Id = 1; Id < Frames.size(); ++Id) {
    FrameId Parent = Frames[Id].Parent, Above = Parent;
    if (Parent == StackTree::Top || Sums[Id] == 0)
      continue;
    while (Above != StackTree::Top && KeyOf(Above) != KeyOf(Id))
      Above = Frames[Above].Parent;
    std::uint64_t &Sum =
        Amounts[{KeyOf(Parent), Frames[Id].Called.Site, KeyOf(Id)}];
    if (Above == StackTree::Top)
      Sum = SaturatingAdd(Sum, Sums[Id]);
  }
  std::vector<StackEdge> Edges;
  for (const auto &[Which, Amount] : Amounts) {
    const auto &[From, Site, To] = Which;
    Edges.push_back(
        {{From.first, From.second, {}}, {To.first, To.second, Site}, Amount});
  }
  return Edges;
}

} // namespace profcc
