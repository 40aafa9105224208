// Reads what --prof-detail counted at the calls of each module.

#ifndef PROFCC_READER_LOAD_COUNTEDTARGETS_H
#define PROFCC_READER_LOAD_COUNTEDTARGETS_H

#include "format/description/CallSites.h"
#include "reader/profile/Profile.h"

namespace profcc {

/// The calls that one site made to one function.
struct CountedTarget {
  IndirectSite Site;
  std::uint64_t Target = 0; ///< Its functionHash.
  std::uint64_t Count = 0;
};

struct CountedTargets {
  std::vector<CountedTarget> Targets;
  /// The sites that may have made more calls to a target than are counted.
  std::vector<IndirectSite> LowSites;
};

/// Adds the entries of a module's keyed table to Sum.
void addCountedTargets(const CallSitesPart &Part, const ModuleCounts &Counts,
                       CountedTargets &Sum);

/// Adds the module's calls of memcpy and its like that ran.
void addRecordedSizes(const CallSitesPart &Part, const ModuleCounts &Counts,
                      std::vector<RecordedSizes> &Sum);

} // namespace profcc

#endif
