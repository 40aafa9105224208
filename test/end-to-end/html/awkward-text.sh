#!/bin/bash
# Markup, CRLF and a byte-order mark show as the text that they are, and Latin-1 does no harm.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/exports/programs.bash
. "$ROOT/test/end-to-end/exports/programs.bash"
# shellcheck source=test/end-to-end/html/browser.bash
. "$ROOT/test/end-to-end/html/browser.bash"

LLVMPROF_ARGUMENTS=all run_awkward
profread html --show-arguments -o report 2> warnings
is_empty warnings

browse "$PWD/$AWKWARD_FOLDER" << 'END'
page.open("report/index.html", "#sort=function")
expect(page.count("img, b"), 0)
expect(page.texts("#runs, td.name"), "1 run of ./awkward </script><img src=x>|Box<int>::operator<|main")

page.open("report/source/*.html")
lines = page.texts("code").split("\n")
expect(page.count("img, b"), 0)
expect(lines[0], "// caf\ufffd </script><img src=x> {{data}} &lt; \\x1B[31m")
expect([lines[3], page.texts("[data-line='4'] .count")], ["\t\treturn true;", "5"])
expect(page.texts("#path"), arguments[0] + '/a&"é.cpp')
END
