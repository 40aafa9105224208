#!/bin/bash
# The flame graph shares out a callee by its calls, enlarges a frame, and leads to the source.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/exports/programs.bash
. "$ROOT/test/end-to-end/exports/programs.bash"
# shellcheck source=test/end-to-end/html/browser.bash
. "$ROOT/test/end-to-end/html/browser.bash"

run_callers
profread html --by=work -o report
browse << 'END'
def widths(name):
    return page.js(f"findAll('.frame[title^={name}]').map((node) => parseFloat(node.style.width))")

page.open("report/index.html")
page.click("#modes button", "Flame graph")
expect(page.texts("tr:nth-child(-n + 3) > td.name"), "main|leaf|often")
often, seldom = widths("leaf")
expect(round(often / seldom, 2), 3)

page.click(".frame", "seldom")
expect([widths("seldom"), widths("often")], [widths("main"), []])
page.press("ArrowDown", "Enter")
page.press("Enter")
expect(page.texts(".selected .number"), "2")
page.back()
page.back()
assert page.texts(".enlarged").startswith("seldom")
END
