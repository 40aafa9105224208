// What a call into the C or C++ library is taken to cost. The compiler needs
// the table to know which sizes to record, and the reader for the prices.

#ifndef PROFCC_FORMAT_DESCRIPTION_PRICES_H
#define PROFCC_FORMAT_DESCRIPTION_PRICES_H

#include "format/description/Platform.h"

#include "llvm/ADT/StringRef.h"

#include <cstdint>

namespace profcc {

/// Where a call shows how many bytes it handles.
enum class SizeSource : std::uint8_t {
  None,
  FirstTimesSecond, ///< The product of two arguments, as for calloc.
  SecondTimesThird, ///< As for fwrite.
  Third,            ///< As for memcpy.
  Result,           ///< As for strlen.
};

/// In machine instructions.
struct Price {
  unsigned PerCall = 0;
  unsigned PerKibibyte = 0;
  SizeSource Size = SizeSource::None;
  /// The cost depends on a length that no argument shows, as that of strstr
  /// does. The price is for a dozen characters.
  bool IsTypical = false;
};

/// Null if the function of this linkage name has no price. Only the two
/// figures differ between processors.
const Price *priceOf(llvm::StringRef Name, Processor On = Processor::X86_64);

} // namespace profcc

#endif
