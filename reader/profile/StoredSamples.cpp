#include "reader/profile/StoredSamples.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace profcc {

void StoredSamples::add(const StoredSamples &More) {
  for (const auto &[Kind, Its] : More.ByKind)
    ByKind[Kind].add(Its);
  UnsampledRuns = SaturatingAdd(UnsampledRuns, More.UnsampledRuns);
}

void StoredSamples::subtract(const StoredSamples &Earlier) {
  UnsampledRuns -= std::min(UnsampledRuns, Earlier.UnsampledRuns);
  // A reset in between has dropped samples whose counts are still there.
  for (const auto &[Kind, Its] : Earlier.ByKind)
    if (!ByKind[Kind].subtract(Its))
      UnsampledRuns = std::max<std::uint64_t>(UnsampledRuns, 1);
}

bool StoredSamples::empty() const {
  return all_of(make_second_range(ByKind), std::mem_fn(&Samples::empty));
}

} // namespace profcc
