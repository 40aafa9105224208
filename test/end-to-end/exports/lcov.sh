#!/bin/bash
# genhtml reads the lcov export, and finds its lines, functions and branches.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/exports/programs.bash
. "$ROOT/test/end-to-end/exports/programs.bash"

run_sample -O2
profread export --format=lcov1 -o sample.info
for record in FN:2,rare FNDA:3,rare FNDA:0,unused DA:8,11 DA:12,7 \
  BRDA:9,0,0,3 BRDA:9,0,1,7 BRDA:5,0,0,-; do
  grep -qx "$record" sample.info || fail "no $record in: $(cat sample.info)"
done

genhtml --branch-coverage -o pages sample.info > summary 2> complaints
is_empty complaints
contains summary '(3 of 4 functions)'
contains summary '(4 of 6 branches)'
contains summary '(8 of 10 lines)'
