#!/bin/bash
# Every page says when a run was cut short.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/html/browser.bash
. "$ROOT/test/end-to-end/html/browser.bash"

printf '#include <unistd.h>\nint main(void) { _exit(0); }\n' > quit.c
profcc quit.c -o quit
./quit
profread html -o report

note=$(profread --json | jq -er '.notes[] | select(.kind == "unfinished").text')
browse "$note" << 'END'
for path in "report/index.html", "report/source/*.html":
    page.open(path)
    assert arguments[0] in page.texts("#notes .note"), path
END
