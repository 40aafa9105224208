#!/bin/bash
# A tile or a frame has the fullest name that fits, and so loses its scopes before its own name.
# An operand that was never reached has a hint that says so.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/html/browser.bash
. "$ROOT/test/end-to-end/html/browser.bash"

cat > spin.cpp << 'END'
namespace theprojectname {
template <int N> void spin() { for (int i = 0; i < N; i++) {} }
}
int main(int argc, char **argv) {
  if (argc > 1 && argv[1]) return 1;
  theprojectname::spin<9000>();
  theprojectname::spin<1000>();
}
END
profc++ spin.cpp -o spin
./spin
profread html --by=work -o report

browse << 'END'
page.resize(800)
page.open("report/index.html")
expect(page.texts(".tile div:first-child"), "theprojectname::spin<9000>|spin<>")
page.click("#modes button", "Flame graph")
expect(page.texts(".frame[title*='::spin']").split("|")[-1], "spin<>")

page.open("report/source/*.html", "#L5&mode=coverage")
expect(page.texts(".selected .hint.partial"), "MC/DC 0 of 2|argc > 1 never true|argv[1] never reached")
END
