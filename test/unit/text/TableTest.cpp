#include "reader/text/Table.h"

#include "test/unit/Catch.h"

#include "llvm/Support/raw_ostream.h"

using namespace profcc;

namespace {

std::string printed(std::size_t Width) {
  Table Rows({{"N", Column::Number},
              {"Unused", Column::Number},
              {"Name", Column::Name},
              {"Place", Column::Path}});
  Rows.add({"18446744073709551615", "", "Box<long long>::get()",
            "/some/folder/a.c:1"});
  Rows.add({"7", "", "語\n", ""});
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  Rows.print({OS, Width});
  return Text;
}

} // namespace

TEST_CASE("A table aligns its cells, and leaves out an empty column") {
  CHECK(printed(0) ==
        "                     N  Name                   Place\n"
        "  18446744073709551615  Box<long long>::get()  /some/folder/a.c:1\n"
        "                     7  語\\x0A\n");
}

TEST_CASE("Folders give way before names, and digits never") {
  CHECK(printed(52) == "                     N  Name                   Place\n"
                       "  18446744073709551615  Box<long long>::get()  a.c:1\n"
                       "                     7  語\\x0A\n");
  CHECK(printed(10) == "                     N  Name          Place\n"
                       "  18446744073709551615  Box::get      a.c:1\n"
                       "                     7  語\\x0A\n");
}
