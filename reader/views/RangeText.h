// How views spell a cost that may be known only as a range.

#ifndef PROFCC_READER_VIEWS_RANGETEXT_H
#define PROFCC_READER_VIEWS_RANGETEXT_H

#include "reader/calls/InclusiveCost.h"
#include "reader/views/Document.h"

namespace profcc {

/// "120" or "120-480".
std::string amountText(CostRange Range);
/// "12.5%" or "12.5-50.0%". Empty for none of the whole.
std::string shareText(CostRange Range, double Whole);

/// Writes "inclusive_cost" or its like, and without samples also the same key
/// with "_max".
void writeInclusive(Document &Json, const InclusiveCost &Costs, CostRange Range,
                    Qualifiers Qualified = {});

} // namespace profcc

#endif
