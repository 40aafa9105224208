// Hands the counts of an earlier run to the optimiser. They are set on the code
// as the front end wrote it, and LLVM carries them through inlining, so both
// spanning trees see them.

#include "instrument/feedback/OtherLevels.h"
#include "instrument/ir/Stages.h"
#include "instrument/values/IndirectCalls.h"
#include "instrument/values/ValueProfile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ProfileSummary.h"
#include "llvm/ProfileData/InstrProf.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/MD5.h"

#include <deque>

using namespace llvm;

namespace profcc {
namespace {

constexpr std::size_t MostNamesInWarning = 3;

using Candidates = SmallVector<const RecordedFunction *, 1>;

/// Keeps the copies from File, if there are any.
void preferFile(Candidates &Copies, StringRef File) {
  auto Elsewhere = [&](const RecordedFunction *Copy) {
    return Copy->File != File;
  };
  if (!all_of(Copies, Elsewhere))
    erase_if(Copies, Elsewhere);
}

bool hasSameGraph(const RecordedFunction &Copy, const FunctionDescription &F) {
  return structureOf(Copy.Shape) == structureOf(F.Shape) &&
         Copy.Blocks.size() == F.Blocks.size() &&
         Copy.Edges.size() == F.Edges.size();
}

/// Sums the recorded copies of a function. One that moved to other lines still
/// matches, and so does one whose file moved, unless the old file has a match.
std::optional<RecordedFunction> match(const FunctionDescription &F,
                                      StringRef File, Candidates Copies) {
  erase_if(Copies, [&](const RecordedFunction *Copy) {
    return !hasSameGraph(*Copy, F);
  });
  preferFile(Copies, File);
  if (Copies.empty())
    return std::nullopt;

  RecordedFunction Sum = *Copies.front();
  auto Add = [](auto &Totals, const auto &More) {
    for (auto [Total, Count] : zip(Totals, More))
      Total = SaturatingAdd(Total, Count);
  };
  for (const RecordedFunction *Copy : drop_begin(Copies)) {
    Add(Sum.Blocks, Copy->Blocks);
    Add(Sum.Edges, Copy->Edges);
    append_range(Sum.Targets, Copy->Targets);
  }
  return Sum;
}

void setBranchWeights(Function &F, ArrayRef<std::uint64_t> EdgeCounts) {
  for (BasicBlock &Block : F) {
    // The successors that lead to one block share its edge.
    SmallDenseMap<const BasicBlock *, std::pair<std::uint64_t, unsigned>> Edges;
    std::uint64_t Largest = 0;
    for (const BasicBlock *To : successors(&Block)) {
      auto &[Count, Sharers] = Edges[To];
      if (Sharers++ == 0) {
        Count = EdgeCounts.front();
        EdgeCounts = EdgeCounts.drop_front();
      }
      Largest = std::max(Largest, Count);
    }
    if (Edges.size() < 2 || Largest == 0 ||
        isa<CallBase>(Block.getTerminator()))
      continue;
    std::uint64_t Scale = Largest / UINT32_MAX + 1;
    SmallVector<std::uint32_t> Weights;
    for (const BasicBlock *To : successors(&Block))
      Weights.push_back(divideCeil(Edges[To].first / Scale, Edges[To].second));
    Block.getTerminator()->setMetadata(
        LLVMContext::MD_prof,
        MDBuilder(F.getContext()).createBranchWeights(Weights));
  }
}

/// What LLVM knows a target by. That of a static function includes its file.
std::uint64_t guidOf(Module &M, StringRef Name) {
  Function *Here = M.getFunction(Name);
  if (!Here)
    return MD5Hash(Name);
  std::string Full = getIRPGOFuncName(*Here);
  // Link-time optimisation may rename the function, and then looks here.
  createPGOFuncNameMetadata(*Here, Full);
  return MD5Hash(Full);
}

/// Gives the indirect calls the metadata that LLVM promotes them by.
void setTargets(ArrayRef<DescribedCall> Calls,
                ArrayRef<RecordedTarget> Targets) {
  std::vector<ValueProfile> Profiles(Calls.size());
  for (const RecordedTarget &Target : Targets) {
    if (Target.Call >= Calls.size())
      continue;
    Module &M = *Calls[Target.Call].Call->getModule();
    if (Target.Name.empty())
      Profiles[Target.Call].addOthers(Target.Count);
    else
      Profiles[Target.Call].add(guidOf(M, Target.Name), Target.Count);
  }
  for (auto [Site, Profile] : zip_equal(Calls, Profiles))
    Profile.attachTo(*Site.Call, IPVK_IndirectCallTarget);
}

/// Tells the optimiser how often F ran, and whether that is much or little.
void setHotness(Function &F, const RecordedFunction &Counts,
                const ProfileSummaryInfo &Summary) {
  std::uint64_t Highest = *max_element(Counts.Blocks);
  // In a recording of a running program, a function such as main runs without
  // being entered. With no entries, all its blocks would be taken for cold.
  std::uint64_t Entries =
      std::max<std::uint64_t>(Counts.Blocks.front(), Highest != 0);
  F.setEntryCount(Entries);
  if (Summary.isHotCount(Entries))
    F.addFnAttr(Attribute::InlineHint);
  else if (Summary.isColdCount(Highest) && !F.hasFnAttribute(Attribute::Hot))
    F.addFnAttr(Attribute::Cold);
}

struct StaleFunction {
  StringRef Name;
  Candidates Before; ///< What the profile has under its name.
};

std::uint64_t highestCount(const StaleFunction &F) {
  std::uint64_t Highest = 0;
  for (const RecordedFunction *Copy : F.Before)
    for (std::uint64_t Count : Copy->Blocks)
      Highest = std::max(Highest, Count);
  return Highest;
}

/// Names the functions that ran most first.
void warnOfStale(Module &M, const RecordedProfile &Profile,
                 MutableArrayRef<StaleFunction> Stale) {
  std::ranges::sort(Stale, {}, [](const StaleFunction &F) {
    return std::pair(UINT64_MAX - highestCount(F), F.Name);
  });
  double Share = 0;
  for (const StaleFunction &F : Stale)
    for (const RecordedFunction *Copy : F.Before)
      Share += Copy->Share;

  std::string Text;
  raw_string_ostream Out(Text);
  Out << "'" << Profile.Path << "' has no counts for " << Stale.size()
      << " new or changed function" << (Stale.size() == 1 ? "" : "s")
      << ", so estimates are used: ";
  ListSeparator Comma;
  for (const StaleFunction &F : Stale.take_front(MostNamesInWarning))
    Out << Comma << demangle(F.Name);
  if (Stale.size() > MostNamesInWarning)
    Out << ", ...";
  Out << format(" (%.1f%% of the profile's cost)", 100 * Share);
  M.getContext().diagnose(DiagnosticInfoPGOProfile(
      M.getSourceFileName().c_str(), Text, DS_Warning));
}

void apply(Module &M, const Options::ProfileLoader &Load, bool Optimise,
           Instrumentation &Work) {
  std::vector<Function *> Functions;
  std::vector<StringRef> Names;
  for (Function &F : M)
    if (isUntreated(F) && isSelected(F, Work)) {
      Functions.push_back(&F);
      Names.push_back(F.getName());
    }
  RecordedProfile Profile = Load(Names);
  StringMap<Candidates> ByName;
  for (const RecordedFunction &Recorded : Profile.Functions)
    ByName[Recorded.Name].push_back(&Recorded);
  if (Optimise) {
    if (Profile.Summary)
      M.setProfileSummary(Profile.Summary->getMD(M.getContext()),
                          ProfileSummary::PSK_Instr);
    Work.SizesToUse = std::move(Profile.Sizes);
  }
  ProfileSummaryInfo Summary(M);

  std::vector<StaleFunction> Stale;
  for (Function *F : Functions) {
    FunctionDescription Described = Work.Source->describe(*F);
    Candidates Copies = ByName.lookup(F->getName());
    std::deque<RecordedFunction> Fitted;
    for (const RecordedFunction *&Copy : Copies)
      if (!hasSameGraph(*Copy, Described))
        if (auto Other = fitByConditions(*Copy, *F, Described, Work))
          Copy = &Fitted.emplace_back(std::move(*Other));
    std::optional<RecordedFunction> Counts =
        match(Described, Work.Source->pathOf(*F), Copies);
    if (!Counts) {
      preferFile(Copies, Work.Source->pathOf(*F));
      Stale.push_back({F->getName(), Copies});
      continue;
    }
    setBranchWeights(*F, Counts->Edges);
    if (!Optimise)
      continue;
    setHotness(*F, *Counts, Summary);
    setTargets(indirectCallsOf(*F, Described), Counts->Targets);
  }
  if (!Stale.empty())
    warnOfStale(M, Profile, Stale);
}

} // namespace

void applyProfiles(Module &M, Instrumentation &Work) {
  // Both set the same weights, so the profile to optimise with has the last
  // word.
  if (Work.Wanted.Use)
    apply(M, Work.Wanted.Use, /*Optimise=*/true, Work);
  else if (Work.Wanted.Guide)
    apply(M, Work.Wanted.Guide, /*Optimise=*/false, Work);
}

} // namespace profcc
