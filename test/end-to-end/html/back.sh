#!/bin/bash
# Back finds each page as it was left, and so does its address.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/html/browser.bash
. "$ROOT/test/end-to-end/html/browser.bash"

report_project 150
browse << 'END'
seen = "[location.hash, scrollY, document.activeElement.textContent, byId('search').value]"
page.open("report/index.html")
page.press(*"/core")
page.click("#modes button", "Coverage")
page.click("#views button", "Functions")
page.click("th button", "Location")
page.click("th button", "Location")
page.click("#more")
page.js("find('td a', 'core_b_20').focus()")
page.settle()
before = page.js(seen)
expect(before[0], "#mode=coverage&row=131&rows=200&search=core&sort=-location&view=functions")
page.press("Enter")
expect(page.texts(".selected .number"), "58")

page.js("listing.scrollTop = 300 * rowHeight")
page.settle()
page.click("#overview")
page.back()
expect(page.js("[location.hash, listing.scrollTop / rowHeight]"), ["#L58&mode=coverage&top=301", 300])
page.back()
expect(page.js(seen), before)

page.open("report/index.html", before[0])
expect(page.texts("[aria-pressed=true], [aria-sort], tr:focus-within a"), "Coverage|Functions|Location|core_b_20")

# A tile that opens a source, a heading that enters a folder, and a frame.
for mode, kind in ("cost", ".tile:not(.rest)"), ("coverage", ".group"), ("flame", ".frame.wanted"):
    page.open("report/index.html", f"#mode={mode}&row=2")
    page.js(f"findAll('{kind}').at(-1).focus()")
    opened = page.js("document.activeElement.title")
    page.press("Enter")
    page.back()
    expect(page.js("document.activeElement.title"), opened)
END
