#include "reader/load/CountedTargets.h"

#include "format/file/TargetKeys.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace profcc {

void addCountedTargets(const CallSitesPart &Part, const ModuleCounts &Counts,
                       CountedTargets &Sum) {
  if (Part.Table.Pairs == 0)
    return;
  bool HasGarbledKey = false;
  for (auto [Key, Count] : Counts.Keyed) {
    if (!targets::isKey(Key) || targets::siteIn(Key) >= Part.Sites.size())
      HasGarbledKey = true;
    else if (Count != 0)
      Sum.Targets.push_back(
          {Part.Sites[targets::siteIn(Key)], targets::hashIn(Key), Count});
  }

  // A full table turns new keys away. If all the banks together have no more
  // keys than one table holds, a full one has them all, and so it turned away
  // no call of a target that is listed. Otherwise it may have.
  std::uint64_t Capacity = targets::capacityOf(Part.Table.Pairs);
  if (HasGarbledKey || Counts.Keyed.size() > Capacity)
    append_range(Sum.LowSites, Part.Sites);
  else if (Counts.Keyed.size() == Capacity)
    for (const KnownTarget &Known : Part.Known)
      Sum.LowSites.push_back(Known.Site);
}

void addRecordedSizes(const CallSitesPart &Part, const ModuleCounts &Counts,
                      std::vector<RecordedSizes> &Sum) {
  for (const SizeSite &Site : Part.Sizes) {
    SizeCounts Its{};
    copy(ArrayRef(Counts.Counters).slice(Site.FirstCounter, SizeCounters),
         Its.begin());
    if (Its != SizeCounts{})
      Sum.push_back({Site.Where, Its});
  }
}

} // namespace profcc
