#!/bin/bash
# A tree starts at a function if one is named, and gives hidden code to its callers.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/exports/programs.bash
. "$ROOT/test/end-to-end/exports/programs.bash"

names() { profread tree --json "$@" | jq -r '.frames[].name' | xargs; }

run_callers
cp callers seldom
expect "$(names seldom)" 'seldom leaf'
expect "$(names seldom llvmprof.out)" 'seldom leaf'
expect "$(names ./seldom --top=1)" main
expect "$(names llvmprof.out --top=1)" main
expect_status 1 profread tree seldon 2> error
contains error "did you mean 'seldom'"

expect "$(names --function=main --function=leaf)" 'main leaf'
expect "$(profread tree --json --by=work --function=main | jq '.frames[].own_work')" "$(total work)"
