#!/bin/bash
# The pages of a covered profile say what ran, and show no count or cost.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/exports/programs.bash
. "$ROOT/test/end-to-end/exports/programs.bash"
# shellcheck source=test/end-to-end/html/browser.bash
. "$ROOT/test/end-to-end/html/browser.bash"

run_sample --prof-counters=covered
profread html -o report

browse << 'END'
page.open("report/index.html")
expect(page.texts("#modes button"), "Coverage")
expect(page.texts("#totals dt"), "Lines run|Functions run|Branches taken")
expect(page.texts("#totals div:not(:first-child) dd"), "75.0%|66.7%")
expect(page.count(".tile"), 4)

page.open("report/source/*.html")
expect(set(page.texts(".count").split("|")), {"ran", "never"})
expect(page.texts("[data-line='8'] .hint"), "2 of 2 ways taken")
END
