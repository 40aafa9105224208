#!/bin/bash
# A source that has moved or changed is named, and its counts are still shown.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/exports/programs.bash
. "$ROOT/test/end-to-end/exports/programs.bash"
# shellcheck source=test/end-to-end/html/browser.bash
. "$ROOT/test/end-to-end/html/browser.bash"

run_sample -O0
mkdir moved
mv sample.c moved/
profread html -o report 2> warnings
contains warnings "cannot read $PWD/sample.c"
browse "$PWD" << 'END'
page.open("report/source/*.html")
expect(page.texts("[data-line='12'] .count"), "7")
assert page.texts("#warning").startswith(f"cannot read {arguments[0]}/sample.c")
END

rm -r report
profread html -o report --path-map="$PWD=$PWD/moved" 2> warnings
is_empty warnings
contains report/source/*.html 'total += 100;'

echo '// edited' >> moved/sample.c
profread html -o report --path-map="$PWD=$PWD/moved" 2> warnings
contains warnings 'moved/sample.c has changed since it was compiled'
contains report/source/*.html 'has changed since it was compiled'
