// Hands the counts of an earlier run to the optimiser. They are set on the code
// as the front end wrote it, and LLVM carries them through inlining, so both
// spanning trees see them.

#include "instrument/Stages.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/ProfileData/InstrProf.h"
#include "llvm/ProfileData/ProfileCommon.h"

using namespace llvm;

namespace profcc {
namespace {

constexpr std::size_t MostNamesInWarning = 3;

using Candidates = SmallVector<const RecordedFunction *, 1>;

/// Sums the recorded copies of a function. One that moved to other lines still
/// matches, and so does one whose file moved, unless the old file has a match.
std::optional<RecordedFunction> match(const FunctionDescription &F,
                                      StringRef File, Candidates Copies) {
  erase_if(Copies, [&](const RecordedFunction *Copy) {
    return structureOf(Copy->Shape) != structureOf(F.Shape) ||
           Copy->Blocks.size() != F.Blocks.size() ||
           Copy->Edges.size() != F.Edges.size();
  });
  auto Elsewhere = [&](const RecordedFunction *Copy) {
    return Copy->File != File;
  };
  if (!all_of(Copies, Elsewhere))
    erase_if(Copies, Elsewhere);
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

void setSummary(Module &M, std::vector<std::uint64_t> Counters) {
  if (Counters.empty())
    return;
  InstrProfSummaryBuilder Summary(ProfileSummaryBuilder::DefaultCutoffs.vec());
  // The builder takes the first count for a function's entries.
  std::iter_swap(Counters.begin(), max_element(Counters));
  Summary.addRecord(InstrProfRecord(std::move(Counters)));
  M.setProfileSummary(Summary.getSummary()->getMD(M.getContext()),
                      ProfileSummary::PSK_Instr);
}

void warnOfStale(Module &M, const RecordedProfile &Profile,
                 ArrayRef<StringRef> Stale) {
  std::string Text = "'" + Profile.Path + "' has no counts for " +
                     utostr(Stale.size()) + " new or changed function" +
                     (Stale.size() == 1 ? "" : "s") +
                     ", so estimates are used: ";
  ListSeparator Comma;
  for (StringRef Name : Stale.take_front(MostNamesInWarning))
    Text += std::string(StringRef(Comma)) + demangle(Name);
  if (Stale.size() > MostNamesInWarning)
    Text += ", ...";
  M.getContext().diagnose(DiagnosticInfoPGOProfile(
      M.getSourceFileName().c_str(), Text, DS_Warning));
}

void apply(Module &M, const Options::ProfileLoader &Load, bool Optimise,
           Instrumentation &Work) {
  std::vector<Function *> Functions;
  std::vector<StringRef> Names, Stale;
  for (Function &F : M)
    if (isUntreated(F) && isSelected(F, Work)) {
      Functions.push_back(&F);
      Names.push_back(F.getName());
    }
  RecordedProfile Profile = Load(Names);
  StringMap<Candidates> ByName;
  for (const RecordedFunction &Recorded : Profile.Functions)
    ByName[Recorded.Name].push_back(&Recorded);

  for (Function *F : Functions) {
    std::optional<RecordedFunction> Counts =
        match(Work.Source->describe(*F), Work.Source->pathOf(*F),
              ByName.lookup(F->getName()));
    if (!Counts) {
      Stale.push_back(F->getName());
      continue;
    }
    setBranchWeights(*F, Counts->Edges);
    if (Optimise)
      F->setEntryCount(Counts->Blocks.front());
  }
  if (Optimise)
    setSummary(M, std::move(Profile.Counters));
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
