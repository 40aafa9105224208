#!/bin/bash
# record keeps the window of a command that fails, and refuses what would lose a recording.
# shellcheck source=test/end-to-end/live/live.bash
. "$(dirname "$0")/live.bash"

build_simple prog
profread record -o first.out -- ./prog --json -o
expect "$(entries step first.out) $(note_kinds first.out)" "5 "
refuses 1 'sh exited with status 3; failed.out holds' record -o failed.out -- sh -c './prog; ./prog; exit 3'
expect "$(entries step failed.out)" 10
profread record -o idle-%n.out --seconds=0.01 --count=2 2>said
contains said 'idle-2.out: nothing was counted'
expect "$(echo idle-*) $(entries step idle-1.out)" "idle-1.out idle-2.out 0"

refuses 1 'missing: No such file' record -o out -- ./missing
refuses 1 'missing.out: No such file' record -o out --seconds=1000 missing.out
refuses 1 'nowhere/out: No such file' record -o nowhere/out --seconds=1000
refuses 1 'is the profile that is being recorded' record -o ./llvmprof.out --seconds=1000
refuses 1 'removed or replaced during the recording' record -o out -- sh -c 'rm llvmprof.out; ./prog'
refuses 2 "'profread record' takes" record -o out
refuses 2 "'profread record' takes" record -o out --seconds=1 -- true
refuses 2 '--count needs' record -o out --seconds=1 --count=2
