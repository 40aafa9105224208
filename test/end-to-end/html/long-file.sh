#!/bin/bash
# A file of 100,000 lines is all there, but gets margins only where it is looked at.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/html/browser.bash
. "$ROOT/test/end-to-end/html/browser.bash"

{
  seq -f '// line %g' 99999
  echo 'int main(void) { return 0; }'
} > long.c
profcc long.c -o long
./long
profread html -o report

browse "$(echo report/source/*.html)#L100000" > seen << 'END'
await settle();
const {top} = findAll('.selected')[0].getBoundingClientRect();
say(textsOf('.selected .count'), 0 < top && top < innerHeight);
say(textsOf('code').join('').includes('\n// line 50000\n'), findAll('[data-line="50000"]').length);
END
expect "$(cat seen)" $'1|true\ntrue|0'
