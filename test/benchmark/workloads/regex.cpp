// Searches a log with std::regex: deep recursion through small functions.
#include <cstdio>
#include <regex>
#include <string>

int main() {
  std::string Log;
  unsigned State = 1;
  for (int Line = 0; Line < 2500; Line++) {
    State = State * 1664525U + 1013904223U;
    Log += "10." + std::to_string(State >> 24) + ".0." +
           std::to_string(State >> 16 & 255) + (State & 256 ? " GET" : " PUT") +
           " /items/" + std::to_string(State % 9973) + "?page=two took " +
           std::to_string(State >> 22) + "ms\n";
  }
  std::size_t Total = 0;
  for (int Round = 0; Round < 16; Round++)
    for (const char *Pattern : {R"((\d+)\.(\d+)\.0\.(\d+))", R"(/(\w+)/\d*7\b)",
                                R"((GET|PUT) [^ ]+ took (\d{3})ms)"}) {
      std::regex Wanted(Pattern);
      for (std::sregex_iterator Match(Log.begin(), Log.end(), Wanted), End;
           Match != End; ++Match)
        Total += Match->length(1);
    }
  std::printf("%zu\n", Total);
}
