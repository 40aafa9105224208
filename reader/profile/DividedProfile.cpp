#include "reader/profile/DividedProfile.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace profcc::layout;

namespace profcc {
namespace {

/// Image lacks the modules of Stored of which nothing is known.
std::vector<std::uint64_t> findFirstWords(const Build &Image,
                                          const StoredBuild &Stored) {
  std::vector<std::uint64_t> First;
  for (const StoredModule &Module : Stored.Modules)
    if (First.size() < Image.Modules.size() &&
        Image.Modules[First.size()].Hash == Module.Header.Hash)
      First.push_back(Module.Header.CounterWidth == 1
                          ? Stored.Record.CountersSize / 8 + Module.Offset
                          : Module.Offset / 8);
  assert(First.size() == Image.Modules.size() && "they are in one order");
  return First;
}

std::vector<std::uint64_t> sumShares(const ShareOwners &Chosen,
                                     std::size_t BuildIndex) {
  std::vector<std::uint64_t> Words;
  for (const ShareOwner *Owner : Chosen) {
    auto Found = Owner->Shares.find(BuildIndex);
    if (Found == Owner->Shares.end())
      continue;
    for (ShareReader Each = Found->second.read();
         Each.Index != ShareReader::End; Each.advance()) {
      if (Each.Index >= Words.size())
        Words.resize(Each.Index + 1);
      Words[Each.Index] = SaturatingAdd(Words[Each.Index], Each.Value);
    }
  }
  return Words;
}

} // namespace

DividedProfile::DividedProfile(Profile All, Contents Builds,
                               const Contents &Replaced)
    : Whole(std::move(All)) {
  std::map<ShareName, ShareOwner> Owners;
  for (auto [Index, Image] : enumerate(Whole.Builds)) {
    StoredBuild &Stored = Builds.at(Image.Id);
    FirstWords.push_back(findFirstWords(Image, Stored));
    LacksCounts |=
        Stored.Totals.Lost || Stored.Cut.MissingRuns || Stored.Cut.LacksFlags;
    IsProgram.push_back(!Stored.Executions.empty() &&
                        !sys::path::filename(Image.Path).contains(".so"));
    for (auto &[Name, Share] : Stored.Shares) {
      Owners[Name].Doubts |= Share.Doubts;
      Owners[Name].Shares[Index] = std::move(Share);
    }
  }
  for (const StoredBuild &Old : make_second_range(Replaced))
    for (const ShareName &Name : make_first_range(Old.Shares))
      if (auto Known = Owners.find(Name); Known != Owners.end())
        Known->second.IsOutdated |=
            none_of(Known->second.Shares, [&](const auto &Each) {
              return Old.Images.contains(Whole.Builds[Each.first].Path);
            });
  for (auto &[Name, Owner] : Owners) {
    Owner.Name = Name.second;
    if (Name.first == ShareKind::Label)
      Labels.push_back(std::move(Owner));
    else if (Name.first == ShareKind::Rank)
      Ranks.push_back(std::move(Owner));
  }
  std::ranges::sort(Ranks, {}, [](const ShareOwner &Rank) {
    return std::pair(Rank.Name.size(), StringRef(Rank.Name));
  });
}

Profile DividedProfile::select(const ShareOwners &Chosen) const {
  Profile Part;
  Part.Executions = Whole.Executions;
  Part.UnlistedRuns = Whole.UnlistedRuns;
  Part.Unfinished = Whole.Unfinished;
  Part.Notes = Whole.Notes;
  Part.Builds = Whole.Builds;
  for (auto [Index, Image] : enumerate(Part.Builds)) {
    std::vector<std::uint64_t> Words = sumShares(Chosen, Index);
    for (auto [Module, First] : zip_equal(Image.Modules, FirstWords[Index])) {
      Module.Keyed.clear();
      // The whole bounds each part. That leaves a flag at 1, and the words of a
      // keyed table at 0.
      std::uint64_t Word = First;
      for (std::uint64_t &Counter : Module.Counters) {
        Counter = Word < Words.size() ? std::min(Counter, Words[Word]) : 0;
        ++Word;
      }
    }
  }
  auto Mixed = find_if(Chosen, [](const ShareOwner *Owner) {
    return Owner->Doubts & ShareRecord::Mixed;
  });
  if (Mixed != Chosen.end())
    Part.Notes.push_back(
        {"mixed-labels",
         "the label '" + (*Mixed)->Name +
             "' may have counts of another, or lack some of its own, as its "
             "run could not keep its labels apart",
         Note::CutOff});
  return Part;
}

} // namespace profcc
