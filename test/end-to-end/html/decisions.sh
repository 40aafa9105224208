#!/bin/bash
# A source page shows a decision's MC/DC, and the test that it still needs.
# shellcheck source=test/end-to-end/coverage/decisions.bash
. "$(dirname "$0")/../coverage/decisions.bash"
# shellcheck source=test/end-to-end/html/browser.bash
. "$ROOT/test/end-to-end/html/browser.bash"

run_rule
profread html -o report >/dev/null
browse << 'END'
page.open("report/index.html")
page.click("#modes button", "Coverage")
expect(page.texts("#totals > :last-child > *"), "MC/DC|75.0%")
page.click("#views button", "Files")
page.click("td a", "rule.c")
page.click("#steps button", "Next")
expect(page.texts(".hint.partial"), "MC/DC 3 of 4")
expect(page.texts("section[aria-label='Tests still needed'] p"), "a is false, b is true, c is false, d is false")
END
