// What a report must say beside a count that is not an exact number.

#ifndef PROFCC_READER_MODEL_QUALIFIERS_H
#define PROFCC_READER_MODEL_QUALIFIERS_H

#include <cstdint>

namespace profcc {

/// See the members of Function that have these names.
struct Qualifiers {
  bool RanOnly = false;
  bool LowerBound = false;
  bool Approximate = false;

  template <typename Counted> static Qualifiers of(const Counted &Thing) {
    return {Thing.RanOnly, Thing.LowerBound, Thing.Approximate};
  }
  Qualifiers &operator|=(Qualifiers Other) {
    RanOnly |= Other.RanOnly;
    LowerBound |= Other.LowerBound;
    Approximate |= Other.Approximate;
    return *this;
  }
  /// A count as a sort key. A flag is no number, so it ranks below them all.
  std::uint64_t weight(std::uint64_t Count) const {
    return RanOnly ? 0 : Count;
  }
};

} // namespace profcc

#endif
