#!/bin/bash
# Treemap, table, source page and header all have the coverage that profread prints.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/html/browser.bash
. "$ROOT/test/end-to-end/html/browser.bash"

mkdir system
printf 'inline int unsure(int x) { if (x)\n  return 1;\n  return 0; }\n' > system/library.h
cat > main.cpp << 'END'
#include <library.h>
template <class T> int sign(T x) { if (x < 0)
  return -1;
  return 1; }
int main() { if (unsure(0)) {
    unsure(1);
    return 1; // LCOV_EXCL_LINE
  } return sign(1) + sign(-1.0); }
END
profc++ -isystem system main.cpp -o main
./main
profread html --system -o report
expect "$(profread coverage --json | jq -c '[.. | .lines? | objects | [.covered, .total]] | unique')" '[[5,6]]'

browse << 'END'
page.open("report/index.html", "#mode=coverage")
lines_run = "#totals div:nth-last-child(3) dd"
expect(page.texts(lines_run), "77.8%")
page.click("#hide-system")
expect(page.texts(f"{lines_run}, .group, td:nth-child(4)"), "83.3%|main.cpp · 83.3% ran|83.3%")
page.click(".group")
expect(page.texts(f"{lines_run}, .row.missed .number, .row.excluded .number"), "83.3%|6|7")
expect(page.texts(".row.partial .number"), "5")
END
