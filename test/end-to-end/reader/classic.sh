#!/bin/bash
# --classic has the layout of llvm-prof, to the byte.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

profile_tally -O0
./tally 0
rule="===$(printf -- '-%.0s' {1..73})==="
printf '%s\n' "$rule" 'LLVM profiling output for executions:' '  1. ./tally 10 ' '  2. ./tally 0 ' '' \
  "$rule" 'Function execution frequencies:' '' ' ##   Frequency' \
  '  1.    30/38 odd' '  2.     6/38 tally' '  3.     2/38 main' '' \
  '  NOTE: 1 function was never executed!' '' \
  "$rule" 'Top 2 most frequently executed basic blocks:' '' $' ##      %% \tFrequency' \
  $'  1. 17.3913%    36/207\ttally() - for.cond' $'  2. 14.4928%    30/207\todd() - entry' >wanted
profread --classic --top=2 | diff - wanted
