#include "reader/views/RangeText.h"

#include "reader/views/Page.h"

using namespace llvm;

namespace profcc {

std::string amountText(CostRange Range) {
  std::string Text = std::to_string(Range.Least);
  return Range.Least == Range.Most ? Text
                                   : Text + "-" + std::to_string(Range.Most);
}

std::string shareText(CostRange Range, double Whole) {
  std::string Least = shareIfAny(Range.Least, Whole);
  std::string Most = shareIfAny(Range.Most, Whole);
  if (Least == Most || StringRef(Most).starts_with("<"))
    return Most;
  // The ends are rounded outwards where a sign would otherwise stand in them.
  if (StringRef(Most).starts_with(">") ||
      static_cast<double>(Range.Most) >= Whole)
    Most = "100%";
  if (Least.empty() || StringRef(Least).starts_with("<"))
    return "0-" + Most;
  return StringRef(Least).ltrim('>').drop_back().str() + "-" + Most;
}

void writeInclusive(Document &Json, const InclusiveCost &Costs, CostRange Range,
                    Qualifiers Qualified) {
  if (infoOf(Costs.measure()).IsSampled)
    return Json.seconds(Costs.measure() == Measure::Time
                            ? "inclusive_seconds"
                            : "inclusive_waiting_seconds",
                        Range.Least);
  std::string Key = "inclusive_" + nameOf(Costs.measure());
  Json.amount(Key, Range.Least, Qualified);
  if (!Costs.isSampled())
    Json.amount(Key + "_max", Range.Most, Qualified);
}

} // namespace profcc
