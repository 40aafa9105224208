#!/bin/bash
# The overview's tables sort and search, and its treemap follows the work.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/exports/programs.bash
. "$ROOT/test/end-to-end/exports/programs.bash"
# shellcheck source=test/end-to-end/html/browser.bash
. "$ROOT/test/end-to-end/html/browser.bash"

run_sample -O0
profread html --by=work -o report

browse << 'END'
def area(name):
    box = page.js(f"find('.tile', '{name}').getBoundingClientRect().toJSON()")
    return box["width"] * box["height"]

page.open("report/index.html")
expect(page.texts("td.name"), "main|usual|rare|unused")
page.click("th button", "Entries")
expect(page.texts("td.name, td:nth-child(3)"), "usual|7|rare|3|main|1|unused|0")
expect(round(area("usual") / area("rare"), 2), 2.33)

page.click("#views button", "Loops")
expect(page.texts("td:nth-child(-n + 6)"), "main|sample.c:8|1|1|10|10")

page.click("#views button", "Functions")
page.press(*"/RARE")
expect([page.texts("td.name"), page.count(".tile"), page.js("find('td a').hash")], ["rare", 1, "#L2"])
END
