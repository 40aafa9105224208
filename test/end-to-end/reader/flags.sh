#!/bin/bash
# A flag is never shown as a count, in any view.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

profile_tally --prof-counters=covered --prof-save-bitcode
./tally 10
for view in '' functions blocks loops branches 'callers odd' 'source odd' 'watch --count=1'; do
  read -ra words <<<"$view"
  profread "${words[@]}" >>views
done
has_row views 'ran odd tally.c:2'
has_row views 'ran for.cond tally tally.c:6'
has_row views 'ran ran 1 tally tally.c:6'
has_row views 'ran true ran odd(i) tally tally.c:7:9'
has_row views 'ran tally tally.c:7'
has_row views 'ran 2 | static int odd(int n) { return n % 2; }'
has_row views '12/13 92.3% 3/4 75.0% 6/6 100.0% Total'
expect "$(query '.functions[0] | [.ran_only, .entries, .work]' functions)" '[true,true,null]'
expect "$(query '.functions[0] | [.ran_only, .entries, .work]')" '[true,1,null]'
profread --classic -A tally.bc >listing 2>errors
contains errors 'leaves out 4 functions'
contains listing ';;; %odd was called.'
lacks listing ' times.'
refuses 1 'a threshold needs counts' diff llvmprof.out llvmprof.out --threshold=1
