#!/bin/bash
# Wrong usage gets one line that says what is right, and status 2.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

refuses 2 "unknown option '--jsno'; did you mean '--json'?" --jsno
refuses 2 "--top takes a whole number, not '-1'" --top=-1
refuses 2 "--sort takes count or balance, not 'name'" branches --sort=name
refuses 2 "--classic does not apply to 'profread loops'" loops --classic
refuses 2 'takes OLD NEW' diff one.out
refuses 2 'takes FUNCTION' callers
refuses 2 'takes -o OUT PROFILE...' merge one.out
refuses 2 'takes --format=FORMAT' export
refuses 2 'only to the call graph' export --format=lcov --top=3
refuses 2 'takes -o DIR' html
refuses 2 'from 0 to 100' coverage --fail-under=101
refuses 2 'FROM=TO' source main --path-map=here
refuses 2 'cannot be combined' --json --classic
