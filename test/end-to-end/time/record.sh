#!/bin/bash
# A window has the time of a program that was running before it began.
# shellcheck source=test/end-to-end/time/time.bash
. "$(dirname "$0")/time.bash"

build_spin
# The program is a child of the command, which any setting of Yama lets it trace.
profread record -o whole.out -- ./spin 0.2
holds '.time_notes == [] and named("spin").seconds > 0.1' functions whole.out

profread run -- ./spin 20 &
trap 'kill $! && wait; rm -rf "$SCRATCH"' EXIT
until profread functions --by=time &>/dev/null && sleep 0.1; do sleep 0.1; done
profread record -o window.out --seconds=1.2
holds '.time_notes == [] and (named("spin").seconds | 0.05 < . and . < 2.5)' functions window.out
