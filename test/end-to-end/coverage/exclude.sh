#!/bin/bash
# --exclude leaves files out, and only warns of a pattern that matches none.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

write_library
mkdir vendor
mv idle.c vendor
run_program profcc main.c used.c vendor/idle.c
expect "$(missed --exclude=vendor)" 'main.c: used.c:'
expect "$(missed --file='*.c' --exclude=./vendor --exclude='u*.c')" 'main.c:'
expect "$(query '[.functions[].name]' functions --exclude=main.c)" '["used"]'
expect "$(figure lines --exclude=absent 2>errors)" 2/6
contains errors "warning: --exclude: no file in the profile matches 'absent'"
refuses 1 'no lines whose coverage to check' coverage --exclude='*' --fail-under=1
