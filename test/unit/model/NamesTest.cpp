// Covers text: names, the filters that match them, and paths.

#include "reader/names/Names.h"
#include "reader/model/Filter.h"
#include "reader/names/Printable.h"
#include "reader/sources/Files.h"
#include "test/unit/Catch.h"
#include "test/unit/model/Samples.h"

using namespace profcc;
using namespace profcc::test;

constexpr const char *Get = "_ZNK2ns3BoxIiE3getILi2EEEic";

TEST_CASE("names are shown whole, qualified or folded") {
  CHECK(displayName(Get) == "int ns::Box<int>::get<2>(char) const");
  CHECK(qualifiedName(Get) == "ns::Box<int>::get<2>");
  CHECK(foldedName(Get) == "ns::Box<>::get<>");
  CHECK(displayName("f") == "f");
  CHECK(qualifiedName("_Znot-mangled") == "_Znot-mangled");
}

TEST_CASE("a generic lambda in a function of one file is demangled") {
  constexpr const char *Lambda = "_ZZ4mainENK3$_0clIiEEDaT_";
  CHECK(displayName(Lambda) == "auto main::$_0::operator()<int>(int) const");
  CHECK(foldedName(Lambda) == "main::$_0::operator()<>");
  CHECK(qualifiedName("_ZZ4mainENK3$_0clIiiEEDaT_T0_QgtstS1_Li1E") ==
        "main::$_0::operator()<int, int>");
}

TEST_CASE("the angles of operators are no brackets") {
  CHECK(foldedName("_ZN1AIiElsEi") == "A<>::operator<<");
  CHECK(foldedName("_ZN1AIiEptEv") == "A<>::operator->");
  CHECK(foldedName("_ZlsIiEvT_") == "operator<<<>");
  CHECK(foldedName("_ZltIiEvT_") == "operator<<>");
  CHECK(foldedName("_ZgtIiEvT_") == "operator><>");
  CHECK(foldedName("_Z1fIPFvN1AIiE1BEEEvv") == "f<>");
}

TEST_CASE("a brief name loses its arguments and then its outer scopes") {
  CHECK(briefName(Get, 20) == "ns::Box<int>::get<2>");
  CHECK(briefName(Get, 16) == "ns::Box<>::get<>");
  CHECK(briefName(Get, 15) == "Box<>::get<>");
  CHECK(briefName(Get, 1) == "get<>");
  CHECK(briefName("_ZN1AcvN2ns1BEEv", 1) == "operator ns::B");
}

TEST_CASE("a brief name is cut between characters") {
  std::string Long;
  for (int I = 0; I < 100; ++I)
    Long += "é";
  CHECK(briefName(Long) == "..." + Long.substr(0, 2 * std::size_t{57}));
}

TEST_CASE("filters take any reasonable spelling") {
  SampleModule System("/usr/include/x.h");
  System.Module.Files[0].IsSystem = true;
  Model M = modelOf({SampleModule("/home/src/a.cpp")
                         .function(Get, 1)
                         .function("_ZN1AmlEi", 1)
                         .function("_ZN1AixEi", 1),
                     System.function("target", 1)});
  auto Named = [&](const char *Pattern) {
    return selectFunctions(M, {{Pattern}, {}}).size();
  };
  for (const char *One : {Get, "get", "Box::get", "ns::Box<int>::get<2>", "g*t",
                          "operator*", "operator[]", "A::operator*(int)"})
    CHECK(Named(One) == 1);
  CHECK(Named("A::*") == 2);
  CHECK(Named("et") == 0);
  CHECK(Named("*int*") == 3); // No linkage name has that word.

  auto InFile = [&](const char *Pattern) {
    return selectFunctions(M, {{}, {Pattern}}).size();
  };
  for (const char *Path : {"a.cpp", "src/", "/home/src", "src/*.cpp", "*.cpp"})
    CHECK(InFile(Path) == 3);
  CHECK(InFile("/src") == 0);
  CHECK(selectFunctions(M, {{}, {}, true}).size() == 3);
}

TEST_CASE("the longest mapping of whole folders wins") {
  std::vector<PathMapping> Mappings{{"/a/b/", "/long"}, {"/a", "short/"}};
  CHECK(mapPath("/a/b/c.c", Mappings) == "/long/c.c");
  CHECK(mapPath("/a/bc.c", Mappings) == "short/bc.c");
  CHECK(mapPath("/ab/c.c", Mappings) == "/ab/c.c");
  CHECK(mapPath("/x.c", {{"/", "/mnt"}}) == "/mnt/x.c");
}

TEST_CASE("printable text is UTF-8 without control characters") {
  CHECK(printable("a\xE2\x80\xAEz\xE2\x80\xAC") == R"(a\u202Ez\u202C)");
  CHECK(printable("caf\xE9 \xE2\x82\xAC\t\x1B[0m\xC2\x9B\n") ==
        "caf\uFFFD €\t\\x1B[0m\\x9B\\x0A");
  CHECK(pathOnOneLine("caf\xE9.c") == "caf\xE9.c");
  CHECK(pathOnOneLine("a\nb.c") == "a\\x0Ab.c");
}
