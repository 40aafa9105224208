#!/bin/bash
# Coverage leads from the worst folder to its worst file, and through the gaps of that.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/html/browser.bash
. "$ROOT/test/end-to-end/html/browser.bash"

report_project 4
browse << 'END'
page.open("report/index.html")
page.click("#modes button", "Coverage")
page.click("#views button", "Folders")
expect(page.texts("td:nth-child(-n + 2)"), "net/|14|core/|8")
page.click("td a", "net/")
expect(page.texts("td:nth-child(-n + 2)"), "b.c net|10|a.c net|4")
expect(page.texts("#scope a"), "All|net")

page.click("td a", "b.c")
expect(page.texts(".row.missed .number"), "2|4|5|6|7|8|9|10|11|12")
expect(page.texts(".row.partial .number, .hint.partial"), "1|never true")
expect([page.count("#strip .missed"), page.count("#strip .partial")], [10, 1])
for button, line, number in ("Next", 1, 1), ("Next", 2, 2), ("Next", 4, 3), ("Next", 1, 1), ("Previous", 4, 3):
    page.click("#steps button", button)
    expect(page.texts("#progress, .selected .number"), f"{number} of 3 gaps in coverage|{line}")

page.open("report/index.html")
page.press(*"/widget")
expect(page.count("#rows tr"), 0)
page.open("report/index.html", "#search=net/b")
expect(page.texts("td.name"), "net_b_1|net_b_2|net_b_3|net_b_4")
END
