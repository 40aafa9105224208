#!/bin/bash
# A source page has counts and branch splits, and links callers with callees.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/exports/programs.bash
. "$ROOT/test/end-to-end/exports/programs.bash"
# shellcheck source=test/end-to-end/html/browser.bash
. "$ROOT/test/end-to-end/html/browser.bash"

run_sample -O0
profread html -o report

browse << 'END'
def section(title):
    return page.texts(f"[aria-label^='{title}'] > .item > *")

page.open("report/source/*.html")
expect(page.texts(".row.never:not([data-line='6']) .number"), "4|5")
expect(page.texts("[data-line='8'] :is(.count, .hint)"), "11|↻ 10 trips|90.9% true")
expect(page.texts("[data-line='9'] .hint"), "30.0% true")

page.click(".hint a", "rare")
expect([page.js("location.hash"), page.texts(".selected .count")], ["#L2", "3"])
expect(section("Called from"), "main sample.c:10|3")

page.click("[aria-label='Called from'] a", "main")
expect([page.js("location.hash"), section("Calls on")], ["#L10", "rare|3"])
expect(section("Called from"), "indirectly or from outside|1")

page.click("[data-line='9'] .spacer")
expect([page.js("location.hash"), section("Branch")], ["#L9", "true|3|false|7"])
END
