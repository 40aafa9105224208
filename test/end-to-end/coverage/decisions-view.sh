#!/bin/bash
# The view tells unique cause from masking, and names the vector that a test still needs.
# shellcheck source=test/end-to-end/coverage/decisions.bash
. "$(dirname "$0")/decisions.bash"

run_rule -O2
expect "$(vectors)" '2 FF--:1 FTFT:1 T-FF:1 T-T-:1'
expect "$(decisions '(.conditions[] | "\(.text):\(.independent):\(.independent_by_masking)")')" \
  '2 a:true:true b:true:true c:true:true d:false:true'
expect "$(decisions '(.needed[] | .values, .outcome, .shows[])')" '2 FTFF false 3'
profread decisions | tr -s ' ' >page
contains page '3/4 75.0% conditions, by unique cause'
contains page '4/4 100.0% conditions, by masking'
contains page 'rule.c:2:10: (a || b) && (c || d)'
contains page 'missing shown - T F - F d'

sed -i 's/- 2;/- 2 + rule(0, 1, 0, 0);/' rule.c
run_program profcc rule.c
profread decisions --fail-under-mcdc=100 >page
lacks page missing
