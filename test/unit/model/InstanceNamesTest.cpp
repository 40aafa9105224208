#include "reader/names/InstanceNames.h"

#include "test/unit/Catch.h"

using namespace profcc;
using Names = std::vector<std::string>;

TEST_CASE("instances spell out only the arguments that differ") {
  CHECK(tellApart({"_Z3putISt6vectorIiSaIiEEEvT_",
                   "_Z3putISt6vectorIcSaIcEEEvT_", "_Z3putISt4pairIiiEEvT_"}) ==
        Names{"put<vector<int, allocator<>>>", "put<vector<char, allocator<>>>",
              "put<pair<>>"});
}

TEST_CASE("instances that differ only in their parameters show those") {
  CHECK(tellApart({"_Z3putIiEvT_", "_Z3putIiEvT_c"}) ==
        Names{"put<>(int)", "put<>(int, char)"});
}

TEST_CASE("the forms of one constructor keep one name") {
  CHECK(tellApart({"_ZN3BoxC1Ei", "_ZN3BoxC2Ei"}) ==
        Names{"Box::Box", "Box::Box"});
}
