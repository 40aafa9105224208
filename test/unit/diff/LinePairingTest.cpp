#include "reader/diff/LinePairing.h"

#include "test/unit/Catch.h"

#include <numeric>

using namespace profcc;

constexpr auto None = std::nullopt;

static std::vector<LineTraits> calling(llvm::ArrayRef<std::size_t> Callees) {
  std::vector<LineTraits> Lines;
  for (std::size_t Callee : Callees)
    Lines.push_back({.Actions = Callee});
  return Lines;
}

TEST_CASE("Lines are paired across several edits") {
  CHECK(
      pairLines(calling({1, 2, 3, 4, 5, 6}), calling({1, 9, 2, 3, 5, 8, 6})) ==
      Partners{0, None, 1, 2, 4, None, 5});
  CHECK(pairLines({}, calling({1, 2})) == Partners{None, None});
  CHECK(pairLines(calling({1, 2}), {}).empty());
}

TEST_CASE("The count decides between lines that are otherwise alike") {
  LineTraits Old{.Blocks = 1, .Count = 50};
  LineTraits Added{.Blocks = 2, .Count = 0}, Kept{.Blocks = 3, .Count = 50};
  CHECK(pairLines(Old, {Added, Kept}) == Partners{None, 0});
}

TEST_CASE("A line with other calls is paired only if it runs as often") {
  LineTraits Old{.Actions = 1, .Count = 50};
  CHECK(pairLines(Old, LineTraits{.Actions = 2, .Count = 50}) == Partners{0});
  CHECK(pairLines(Old, LineTraits{.Actions = 2, .Count = 7}) == Partners{None});
}

TEST_CASE("Functions too long to weigh are paired by position") {
  std::vector<std::size_t> Old(100000), New(100001);
  std::iota(Old.begin(), Old.end(), 1);
  Partners Found = pairLines(calling(Old), calling(New));
  CHECK(Found[99999] == 99999U);
  CHECK(!Found[100000]);
}
