#!/bin/bash
# A file of 100,000 lines is all there, but gets margins only where it is looked at.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/html/browser.bash
. "$ROOT/test/end-to-end/html/browser.bash"

{
  seq -f '// line %g' 99999
  echo 'int main(void) { return 0; }'
} > long.c
profcc long.c -o long
./long
profread html -o report

browse << 'END'
page.open("report/source/*.html", "#L100000")
expect(page.texts(".selected .count"), "1")
assert 0 < page.js("find('.selected').getBoundingClientRect().top") < 800
assert "\n// line 50000\n" in page.texts("code")
expect(page.count("[data-line='50000']"), 0)
END
