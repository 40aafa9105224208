#!/bin/bash
# MC/DC joins the report, the gate, a patch, the exclusion comments and Markdown.
# shellcheck source=test/end-to-end/coverage/decisions.bash
. "$(dirname "$0")/decisions.bash"

run_rule
expect "$(figure mcdc) $(figure mcdc --mcdc=masking)" '3/4 4/4'
profread coverage --fail-under-mcdc=75 >page
contains page MC/DC
expect_status 1 profread coverage --fail-under-mcdc=76 >page 2>refusal
contains refusal '3 of 4 conditions'
profread export --format=markdown >page
contains page '| Branches | MC/DC |'
contains page '| 75.0% (3/4) |'

sed '3s/d/e/' rule.c >old.c
expect_status 1 diff -u old.c rule.c >change.diff
expect "$(figure mcdc --patch=change.diff)" 1/2

sed -i '3s|$| // LCOV_EXCL_BR_LINE|' rule.c
run_program profcc rule.c
expect "$(figure mcdc) $(figure mcdc --ignore-exclusions)" '2/2 3/4'

# Code without a syntax tree has no decisions, as in an older profile.
"$CLANG" -g -emit-llvm -c rule.c
run_program profcc rule.bc
profread decisions >page 2>&1
contains page 'the profile has no decisions'
expect_status 1 profread coverage --fail-under-mcdc=0 >page 2>refusal
contains refusal 'the profile has no decisions'
