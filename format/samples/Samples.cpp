#include "format/samples/Samples.h"

#include "format/description/Bytes.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

#include <array>

using namespace llvm;

namespace profcc {
namespace {

/// In the order of the encoding.
constexpr std::array TimeFields{&SampledTime::User, &SampledTime::Kernel,
                                &SampledTime::Blocked, &SampledTime::CpuSamples,
                                &SampledTime::BlockedSamples};

enum FrameTrait { Inlined = 1, LineTable = 2, TraitLimit = 4 };

/// Frames share their strings only in the encoding, so a small file could
/// otherwise ask for any amount of memory.
constexpr std::uint64_t MaxFrameText = 1 << 30;

void writeTime(ByteWriter &Out, const SampledTime &Time) {
  unsigned Present = 0;
  for (auto [Bit, Field] : enumerate(TimeFields))
    Present |= (Time.*Field != 0) << Bit;
  Out.number(Present);
  for (auto Field : TimeFields)
    if (Time.*Field != 0)
      Out.number(Time.*Field);
}

SampledTime readTime(ByteReader &In) {
  SampledTime Time;
  std::uint64_t Present = In.below(1 << TimeFields.size(), "a set of times");
  for (auto [Bit, Field] : enumerate(TimeFields))
    if (Present >> Bit & 1)
      Time.*Field = In.word("a time");
  return Time;
}

void writeFrames(ByteWriter &Out, ArrayRef<const SampledFrame *> Frames) {
  std::map<StringRef, std::uint32_t> Strings;
  std::map<std::uint64_t, std::uint32_t> Builds;
  for (const SampledFrame *Frame : Frames)
    Strings[Frame->Function] = Strings[Frame->File] = Builds[Frame->Build] = 0;
  Out.number(Strings.size());
  for (auto [Index, Entry] : enumerate(Strings)) {
    Entry.second = Index;
    Out.sized(arrayRefFromStringRef(Entry.first));
  }
  Out.number(Builds.size());
  for (auto [Index, Entry] : enumerate(Builds)) {
    Entry.second = Index;
    Out.number(Entry.first);
  }
  Out.number(Frames.size());
  for (const SampledFrame *Frame : Frames) {
    Out.number(Strings[Frame->Function]);
    Out.number(Strings[Frame->File]);
    Out.number(Frame->Line);
    Out.number(Builds[Frame->Build]);
    Out.number(Frame->IsInlined * Inlined | Frame->HasLineTable * LineTable);
  }
}

std::vector<Samples::FrameId> readFrames(ByteReader &In, Samples &Into) {
  std::vector<StringRef> Strings(In.length(1, "the number of strings"));
  for (StringRef &Each : Strings)
    Each = toStringRef(In.sized("a string"));
  std::vector<std::uint64_t> Builds(In.length(1, "the number of builds"));
  for (std::uint64_t &Each : Builds)
    Each = In.word("a build");

  std::vector<Samples::FrameId> Ids(In.length(5, "the number of frames"));
  std::uint64_t Text = 0;
  for (Samples::FrameId &Id : Ids) {
    std::size_t Function = In.below(Strings.size(), "a frame's function");
    std::size_t File = In.below(Strings.size(), "a frame's file");
    std::uint32_t Line = In.number("a frame's line");
    std::size_t Build = In.below(Builds.size(), "a frame's build");
    std::uint64_t Traits = In.below(TraitLimit, "a frame's traits");
    if (!In.failed() && (Text += Strings[Function].size() +
                                 Strings[File].size()) > MaxFrameText)
      In.fail("the names of its frames are past the limit of 1 GiB");
    if (In.failed())
      break;
    Id = Into.addFrame({Strings[Function].str(), Strings[File].str(), Line,
                        Builds[Build], (Traits & Inlined) != 0,
                        (Traits & LineTable) != 0});
  }
  return Ids;
}

} // namespace

void SampledTime::add(const SampledTime &More) {
  for (auto Field : TimeFields)
    this->*Field = SaturatingAdd(this->*Field, More.*Field);
}

Samples::FrameId Samples::addFrame(const SampledFrame &Frame) {
  auto [Entry, IsNew] = FrameIds.try_emplace(Frame, Frames.size());
  if (IsNew)
    Frames.push_back(Frame);
  return Entry->second;
}

Samples::NodeId Samples::childOf(NodeId Parent, FrameId Frame) {
  auto [Entry, IsNew] = Children.try_emplace({Parent, Frame}, Nodes.size());
  if (IsNew)
    Nodes.push_back({Parent, Frame, {}});
  return Entry->second;
}

void Samples::addStack(ArrayRef<FrameId> Stack, const SampledTime &Time) {
  assert(!Stack.empty() && Stack.size() <= MaxDepth);
  NodeId At = NoParent;
  for (FrameId Frame : Stack)
    At = childOf(At, Frame);
  Nodes[At].Time.add(Time);
}

std::vector<Samples::NodeId> Samples::addStacksOf(const Samples &Other) {
  std::vector<FrameId> SameFrames;
  for (const SampledFrame &Frame : Other.Frames)
    SameFrames.push_back(addFrame(Frame));
  std::vector<NodeId> Same;
  for (const Node &Each : Other.Nodes)
    Same.push_back(
        childOf(Each.Parent == NoParent ? NoParent : Same[Each.Parent],
                SameFrames[Each.Frame]));
  return Same;
}

void Samples::add(const Samples &More) {
  for (auto [Id, Its] : zip_equal(addStacksOf(More), More.Nodes))
    Nodes[Id].Time.add(Its.Time);
}

bool Samples::subtract(const Samples &Earlier) {
  bool Fits = true;
  for (auto [Id, Its] : zip_equal(addStacksOf(Earlier), Earlier.Nodes)) {
    for (auto Field : TimeFields) {
      std::uint64_t &Mine = Nodes[Id].Time.*Field;
      Fits &= Mine >= Its.Time.*Field;
      Mine -= std::min(Mine, Its.Time.*Field);
    }
  }
  return Fits;
}

bool Samples::empty() const {
  return all_of(Nodes,
                [](const Node &Each) { return Each.Time == SampledTime(); });
}

std::vector<std::uint8_t> Samples::encode() const {
  // Only the nodes that lead to some time are written, and only their frames.
  std::vector<std::vector<NodeId>> Called(Nodes.size());
  std::vector<NodeId> Outermost;
  std::vector<bool> IsUsed(Frames.size());
  std::size_t Kept = 0;
  for (NodeId Id = Nodes.size(); Id-- > 0;) {
    const Node &Each = Nodes[Id];
    if (Each.Time == SampledTime() && Called[Id].empty())
      continue;
    (Each.Parent == NoParent ? Outermost : Called[Each.Parent]).push_back(Id);
    IsUsed[Each.Frame] = true;
    ++Kept;
  }
  std::vector<const SampledFrame *> Sorted;
  std::vector<std::uint32_t> Ranks(Frames.size());
  for (const auto &[Frame, Id] : FrameIds) {
    Ranks[Id] = Sorted.size();
    if (IsUsed[Id])
      Sorted.push_back(&Frame);
  }

  ByteWriter Out;
  writeFrames(Out, Sorted);
  Out.number(Kept);
  std::vector<std::pair<NodeId, std::uint32_t>> Pending;
  auto Schedule = [&](std::vector<NodeId> &Siblings, std::uint32_t Depth) {
    std::ranges::sort(Siblings, std::greater(),
                      [&](NodeId Id) { return Ranks[Nodes[Id].Frame]; });
    for (NodeId Id : Siblings)
      Pending.emplace_back(Id, Depth);
  };
  for (Schedule(Outermost, 0); !Pending.empty();) {
    auto [Id, Depth] = Pending.back();
    Pending.pop_back();
    Out.number(Depth);
    Out.number(Ranks[Nodes[Id].Frame]);
    writeTime(Out, Nodes[Id].Time);
    Schedule(Called[Id], Depth + 1);
  }
  return std::move(Out.Bytes);
}

Expected<Samples> Samples::decode(ArrayRef<std::uint8_t> Bytes) {
  ByteReader In(Bytes);
  Samples Result;
  std::vector<FrameId> Ids = readFrames(In, Result);
  std::vector<NodeId> Stack;
  for (auto Left = In.length(3, "the number of stacks"); Left > 0; --Left) {
    Stack.resize(In.below(std::min<std::size_t>(Stack.size() + 1, MaxDepth),
                          "a stack's depth"));
    std::size_t Frame = In.below(Ids.size(), "a stack's frame");
    SampledTime Time = readTime(In);
    if (In.failed())
      break;
    Stack.push_back(
        Result.childOf(Stack.empty() ? NoParent : Stack.back(), Ids[Frame]));
    Result.Nodes[Stack.back()].Time.add(Time);
  }
  if (!In.Rest.empty())
    In.fail("bytes follow its last stack");
  if (Error E = In.error())
    return E;
  return Result;
}

} // namespace profcc
