#include "reader/views/Comparison.h"

#include "test/unit/Catch.h"

#include <numeric>

using namespace profcc;

using Partners = std::vector<std::optional<std::size_t>>;
constexpr auto None = std::nullopt;

TEST_CASE("Sequences are aligned across several edits") {
  CHECK(alignSequences({1, 2, 3, 4, 5, 6}, {1, 9, 2, 3, 5, 8, 6}) ==
        Partners{0, None, 1, 2, 4, None, 5});
  CHECK(alignSequences({}, {1, 2}) == Partners{None, None});
  CHECK(alignSequences({1, 2}, {}).empty());
}

TEST_CASE("Sequences too long to align are paired by position") {
  std::vector<std::size_t> Old(100000), New(100001);
  std::iota(Old.begin(), Old.end(), 1);
  Partners Found = alignSequences(Old, New);
  CHECK(Found[99999] == 99999U);
  CHECK(!Found[100000]);
}
