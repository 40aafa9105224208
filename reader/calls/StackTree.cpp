#include "reader/calls/StackTree.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace profcc {

FrameId StackTree::enter(FrameId Parent, const Callee &Called) {
  assert(Parent < Frames.size() && "the parent is a frame of this tree");
  // Counted code is known by its number, which is quicker to hash than a name.
  StringRef Name = Called.Code == NoFunction ? Called.Name : "";
  auto [Found, IsNew] =
      Known.try_emplace({Parent, Called.Code, Name, Called.Site.File,
                         Called.Site.Line, Called.Inlined},
                        Frames.size());
  if (IsNew)
    Frames.push_back({Parent, Called});
  return Found->second;
}

void StackTree::add(FrameId To, std::uint64_t Amount) {
  assert(To != Top && "only a frame has an amount");
  Frames[To].Own = SaturatingAdd(Frames[To].Own, Amount);
}

std::vector<std::uint64_t> StackTree::inclusiveAmounts() const {
  std::vector<std::uint64_t> Sums(Frames.size());
  for (FrameId Id = Frames.size() - 1; Id != Top; --Id) {
    Sums[Id] = SaturatingAdd(Sums[Id], Frames[Id].Own);
    Sums[Frames[Id].Parent] = SaturatingAdd(Sums[Frames[Id].Parent], Sums[Id]);
  }
  return Sums;
}

} // namespace profcc
