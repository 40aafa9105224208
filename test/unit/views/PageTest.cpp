#include "reader/views/Page.h"

#include "test/unit/Catch.h"

#include "llvm/Support/raw_ostream.h"

using namespace profcc;

TEST_CASE("Rounding never makes a share all or nothing") {
  CHECK(share(0, 5) == "0.0%");
  CHECK(share(1, 100000) == "<0.1%");
  CHECK(share(1, 8) == "12.5%");
  CHECK(share(99999, 100000) == ">99.9%");
  CHECK(share(5, 5) == "100.0%");
  CHECK(share(0, 0).empty());
}

TEST_CASE("A count carries its mark, and the page explains those it used") {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  Terminal Out{OS};
  Page Sheet(Out);
  CHECK(Sheet.count(UINT64_MAX, {}) == "18446744073709551615");
  CHECK(Sheet.count(3, {.LowerBound = true}) == ">=3");
  CHECK(Sheet.amount(1, {.RanOnly = true}).empty());
  Sheet.finish({});
  CHECK(Text == "\nnote: '>=' marks a lower bound\n");
  CHECK(Sheet.count(3, {.Approximate = true}) == "~3");
  CHECK(Sheet.count(1, {.RanOnly = true}) == "ran");
  CHECK(Sheet.count(0, {.RanOnly = true}) == "never");
}
