// Gives the time of each sample to the counted line that was running, or that
// had called the uncounted code that was.

#include "reader/load/Passes.h"

#include "llvm/ADT/DenseSet.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace profcc {
namespace {

constexpr std::uint32_t None = SampledCall::None;
static_assert(None == NoFunction);

/// How many names two paths have in common at their ends. The paths in line
/// tables and in descriptions may have had different prefixes mapped.
std::size_t commonEnding(StringRef A, StringRef B) {
  auto InA = sys::path::rbegin(A), InB = sys::path::rbegin(B);
  std::size_t Count = 0;
  for (; InA != sys::path::rend(A) && InB != sys::path::rend(B) && *InA == *InB;
       ++InA, ++InB)
    ++Count;
  return Count;
}

class FrameResolver {
public:
  FrameResolver(Model &M, ArrayRef<SampledFrame> Frames) : M(M) {
    for (const Build &Image : M.Source->Counts.Builds)
      Builds.insert(Image.Id);
    for (const SampledFrame &Frame : Frames)
      ByName.try_emplace(nameOf(Frame));
    for (const Function &F : M.Functions)
      if (auto Wanted = ByName.find(F.Name); Wanted != ByName.end())
        Wanted->second.push_back(&F);
  }

  SampledCall resolve(const SampledFrame &Frame) const;

private:
  /// The optimiser's copies of a function have symbols such as "parse.cold".
  static StringRef nameOf(const SampledFrame &Frame) {
    StringRef Name = Frame.Function;
    return Frame.HasLineTable ? Name : Name.take_front(Name.find('.', 1));
  }
  std::size_t likeness(std::uint32_t File, StringRef Path) const;
  const Function *functionOf(const SampledFrame &Frame) const;

  Model &M;
  std::set<std::uint64_t> Builds;
  DenseMap<StringRef, SmallVector<const Function *, 1>> ByName;
};

std::size_t FrameResolver::likeness(std::uint32_t File, StringRef Path) const {
  std::size_t Most = 0;
  for (const std::string &Spelling : M.Files[File].CompiledAs)
    Most = std::max(Most, commonEnding(Spelling, Path));
  return Most;
}

/// Static functions of one name are told apart by their files.
const Function *FrameResolver::functionOf(const SampledFrame &Frame) const {
  ArrayRef<const Function *> Named = ByName.find(nameOf(Frame))->second;
  if (Named.empty() || !Builds.contains(Frame.Build) ||
      (Named.size() > 1 && !Frame.HasLineTable))
    return nullptr;
  const Function *Best =
      *std::ranges::max_element(Named, {}, [&](const Function *F) {
        bool IsAbove = F->Where.Line <= Frame.Line;
        return std::tuple(likeness(F->Where.File, Frame.File), F->ran(),
                          IsAbove ? F->Where.Line : 0);
      });
  return Best;
}

SampledCall FrameResolver::resolve(const SampledFrame &Frame) const {
  SampledCall Result;
  Result.IsInlined = Frame.IsInlined;
  const Function *F = functionOf(Frame);
  if (!F) {
    Result.Name = M.Source->keep(Frame.Function.empty() ? "[" + Frame.File + "]"
                                                        : Frame.Function);
    return Result;
  }
  Result.Code = M.idOf(*F);
  Result.Name = F->Name;
  Result.Where.File = F->Where.File;
  std::size_t Best = likeness(F->Where.File, Frame.File);
  if (!is_contained(M.fileOf(*F).CompiledAs, Frame.File))
    for (const Visit &Each :
         std::ranges::equal_range(M.Visits, Result.Code, {}, &Visit::Visitor))
      if (std::size_t Its = likeness(Each.File, Frame.File); Its > Best)
        std::tie(Best, Result.Where.File) = std::pair(Its, Each.File);
  Result.Where.Line = Best > 0 ? Frame.Line : 0;
  return Result;
}

void resolveStacks(Model &M, const Samples &Stored) {
  FrameResolver Resolver(M, Stored.frames());
  std::vector<SampledCall> Resolved;
  for (const SampledFrame &Frame : Stored.frames())
    Resolved.push_back(Resolver.resolve(Frame));

  // The runtime and the linker's stubs have no line tables in any image.
  std::set<std::uint64_t> HaveLines{0};
  for (const SampledFrame &Frame : Stored.frames())
    if (Frame.HasLineTable)
      HaveLines.insert(Frame.Build);

  std::vector<SampledCall> &Frames = M.Sampled.Frames;
  std::vector<std::uint32_t> FrameOfNode;
  for (const Samples::Node &Node : Stored.nodes()) {
    SampledCall Frame = Resolved[Node.Frame];
    if (Node.Parent != Samples::NoParent) {
      Frame.Parent = FrameOfNode[Node.Parent];
      Frame.Owner = Frames[Frame.Parent].Owner;
    }
    // Inlined code that is not counted is part of the function that holds it.
    if (Frame.IsInlined && Frame.Parent != None &&
        (Frame.Code == None || M.Source->Options.FoldInlined)) {
      FrameOfNode.push_back(Frame.Parent);
    } else {
      // How the C library gets to main is of no interest, unless it is unknown.
      while (
          Frame.Code != None && Frame.Owner == None && Frame.Parent != None &&
          (Frames[Frame.Parent].Name != UnknownCallers || Frame.Name == "main"))
        Frame.Parent = Frames[Frame.Parent].Parent;
      if (Frame.Code != None)
        Frame.Owner = Frames.size();
      FrameOfNode.push_back(Frames.size());
      Frames.push_back(Frame);
    }
    Frames[FrameOfNode.back()].Time.add(Node.Time);
    if (const SampledFrame &Taken = Stored.frames()[Node.Frame];
        !HaveLines.contains(Taken.Build) ||
        (!Taken.HasLineTable && Frame.Code != None))
      M.Sampled.WithoutLines += Node.Time.User;
  }
}

void shareOutTime(Model &M) {
  ArrayRef<SampledCall> Frames = M.Sampled.Frames;
  std::map<std::pair<FunctionId, SourceLine>, Amounts> Lines;
  auto Add = [&](const SampledCall &To, const Amounts &More) {
    addAmounts(Lines[{To.Code, To.Where}], More);
  };
  for (const SampledCall &Frame : Frames) {
    const SampledTime &Time = Frame.Time;
    M.Sampled.Total.add(Time);
    if (Frame.Owner == None)
      M.Sampled.Outside.add(Time);
    if (Frame.Owner == None || Time == SampledTime())
      continue;
    std::uint64_t Cpu = SaturatingAdd(Time.User, Time.Kernel);
    Add(Frames[Frame.Owner], {.Time = Cpu,
                              .Waiting = Time.Blocked,
                              .OwnTime = Frame.Code != None ? Time.User : 0});
    // In a recursion, each function has the sample once, in its innermost call.
    SmallDenseSet<FunctionId, 32> Given;
    for (std::uint32_t At = Frame.Owner; Cpu && At != None;
         At = Frames[At].Parent)
      if (Frames[At].Code != None && Given.insert(Frames[At].Code).second)
        Add(Frames[At], {.InclusiveTime = Cpu});
  }
  for (const auto &[At, Sum] : Lines)
    addToLine(M, At.first, At.second, Sum);
}

} // namespace

void addSampledTime(Model &M) {
  const Profile &Counts = M.Source->Counts;
  M.Sampled = {};
  M.HasSamples = Counts.HasSamples;
  if (!M.HasSamples)
    return;
  M.Sampled.CoversAllRuns = !Counts.HasUnsampledRuns;
  resolveStacks(M, Counts.Sampled);
  shareOutTime(M);
}

} // namespace profcc
