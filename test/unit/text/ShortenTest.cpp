#include "reader/names/Shorten.h"
#include "reader/names/Printable.h"

#include "reader/text/Terminal.h"
#include "test/unit/Catch.h"

using namespace profcc;

TEST_CASE("A name loses its least telling parts first") {
  const char *Name =
      "void ns::Box<std::pair<int, long>>::put<char>(char const&)";
  CHECK(shortenName(Name, 58) == Name);
  CHECK(shortenName(Name, 57) ==
        "ns::Box<std::pair<int, long>>::put<char>(char const&)");
  CHECK(shortenName(Name, 50) ==
        "ns::Box<std::pair<...>>::put<char>(char const&)");
  CHECK(shortenName(Name, 40) == "ns::Box<std::pair<...>>::put<char>(...)");
  CHECK(shortenName(Name, 30) == "ns::Box<...>::put<...>(...)");
  CHECK(shortenName(Name, 20) == "ns::Box::put");
  CHECK(shortenName(Name, 11) == "...Box::put");
  CHECK(shortenName(Name, 5) == "put");
}

TEST_CASE("Operators and unnamed namespaces are not brackets") {
  CHECK(shortenName("Stream<long long>::operator<<(long long)", 28) ==
        "Stream<...>::operator<<(...)");
  CHECK(shortenName("bool operator<<long long>(Box<long long>)", 20) ==
        "operator<<...>(...)");
  CHECK(shortenName("Less<long long>::operator()(long long)", 26) ==
        "Less<...>::operator()(...)");
  CHECK(shortenName("(anonymous namespace)::f(long long)", 30) ==
        "(anonymous namespace)::f(...)");
  CHECK(shortenName("Pool::operator new(unsigned long)", 25) ==
        "Pool::operator new(...)");
}

TEST_CASE("A path loses its leading folders") {
  CHECK(shortenPath("/usr/include/bits/tree.h:12", 20) == ".../bits/tree.h:12");
  CHECK(shortenPath("/usr/include/bits/tree.h:12", 10) == "tree.h:12");
  CHECK(shortenPath("/usr/include/bits/tree.h:12", 8) == "....h:12");
}

TEST_CASE("Wide characters are measured in columns and never cut in two") {
  CHECK(columnsOf("日本語.c") == 8);
  CHECK(shortenText("日本語日本語", 8) == "日本...");
  CHECK(shortenPath("日本語日本語.c", 10) == "...本語.c");
}

TEST_CASE("Any name fits, however its brackets pair") {
  for (const char *Name :
       {"a<<<(((", ")))>>>::::b", "f(g<h(i>j)>, 語)::語<", "::"})
    for (std::size_t Columns = 3; Columns < 20; ++Columns)
      CHECK(columnsOf(shortenName(Name, Columns)) <= Columns);
}
