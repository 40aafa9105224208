#!/bin/bash
# An XML parser finds the counts and totals in the Cobertura export.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/exports/programs.bash
. "$ROOT/test/end-to-end/exports/programs.bash"

run_sample -O0
profread export --format=cobertura > c.xml

expect "$(xpath c.xml //source)/$(xpath c.xml //class/@filename)" "$PWD/sample.c"
expect "$(xpath c.xml '//class/lines/line[@number=12]/@hits')" 7
expect "$(xpath c.xml '//class/lines/line[@number=9]/@condition-coverage')" '100% (2/2)'
expect "$(xpath c.xml '//class/lines/line[@number=5]/@condition-coverage')" '0% (0/2)'
expect "$(xpath c.xml '//method[@name="rare"]//line/@hits')" 3
expect "$(xpath c.xml '//method[@name="unused"]/@line-rate')" 0
expect "$(xpath c.xml /coverage/@branch-rate)" 0.666667
expect "$(xpath c.xml /coverage/@lines-valid)" "$(xpath c.xml 'count(//class/lines/line)')"
expect "$(xpath c.xml /coverage/@lines-covered)" 8
