#!/bin/bash
# The exports of a covered profile say what ran, and invent no count.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/exports/programs.bash
. "$ROOT/test/end-to-end/exports/programs.bash"

run_sample --prof-counters=covered

profread export --format=lcov1 -o sample.info
expect "$(grep '^DA:' sample.info | cut -d, -f2 | sort -u)" $'0\n1'
genhtml --branch-coverage -o pages sample.info > summary
contains summary '(4 of 6 branches)'

profread export --format=cobertura -o c.xml
expect "$(xpath c.xml 'sum(//class/lines/line/@hits)')" 8 # Lines 2, 3, 7 to 10, 12 and 14.

profread export --format=dot | dot -Tsvg > calls.svg
expect "$(xpath calls.svg '//*[@class="edge"]/*[local-name()="text"]')" ran

for format in callgrind folded pprof; do
  expect_status 1 profread export --format=$format -o costs 2> error
  contains error 'needs counts'
  [[ ! -e costs ]] || fail "$format wrote a file"
done
