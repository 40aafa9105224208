#!/bin/bash
# functions sorts by cost or entries, filters, and lists what never ran.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

profile_tally -O0
names='[.functions[].name]'
# main pays for three calls of atoi.
expect "$(query "$names" functions)" '["main","tally","odd"]'
expect "$(query "$names" functions --by=work)" '["tally","odd","main"]'
expect "$(query '[.functions[].entries]' functions --sort=entries)" '[30,3,1]'
expect "$(query "$names" functions --sort=name)" '["main","odd","tally"]'
expect "$(query "[.total, $names]" functions --top=1)" '[3,["main"]]'
expect "$(query "$names" functions --function=main --function='o*' --file='*.c')" '["main","odd"]'
# Each entry of odd runs its one block whole.
expect "$(query '.functions[0].work % 30' functions --function=odd)" 0
profread functions --never-ran >list
has_row list '0 unused tally.c:3'
lacks list main
