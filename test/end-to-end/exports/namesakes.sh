#!/bin/bash
# Static functions of one name stay apart in the exports of cost.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/exports/programs.bash
. "$ROOT/test/end-to-end/exports/programs.bash"

run_namesakes
profread export --format=callgrind -o callgrind.out 2> /dev/null
expect "$(grep -o 'fn=([0-9]*) helper' callgrind.out | sort -u | wc -l)" 2

profread export --format=folded -o stacks 2> /dev/null
contains stacks 'main;a;helper [a.c] '
contains stacks 'main;b;helper [b.c] '
