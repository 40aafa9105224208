#!/bin/bash
# A sampled program gets no EINTR and no short transfer, and keeps its own timer.
# shellcheck source=test/end-to-end/time/time.bash
. "$(dirname "$0")/time.bash"

# With frame pointers, blocked threads are stopped too.
profcc -O0 "$HERE/undisturbed.c"
refusing perf_event_open profread run -- ./a.out
holds 'named("transfer").cpu_seconds > 0 and named("main").waiting_seconds > 0.1' functions
