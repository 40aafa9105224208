#!/bin/bash
# Samples follow merge, diff and reset, outlast a kill, and are refused if damaged.
# shellcheck source=test/end-to-end/time/time.bash
. "$(dirname "$0")/time.bash"

seconds() { profread time --json "$@" | jq .cpu_seconds; }

build_spin
profread run -o one.out -- ./spin 0.2
profread merge -o two.out one.out one.out
holds "(.cpu_seconds - 2 * $(seconds one.out) | fabs) < 1e-6 and .time_notes == []" time two.out
holds '.cpu_seconds.percent == 100' diff --by=time one.out two.out
profread merge -o back.out --subtract=one.out two.out
expect "$(seconds back.out)" "$(seconds one.out)"

# Counts of a run that was not sampled must not be divided into time.
LLVMPROF_OUTPUT=one.out ./spin 0.01
holds '.time_notes[0].kind == "partly-sampled" and named("spin").nanoseconds_per_call == null' functions one.out
profread reset one.out
expect_status 1 profread functions --by=time one.out 2>errors
contains errors "profread run"
profread run -o one.out -- ./spin 0.1
holds '.time_notes == [] and named("spin").nanoseconds_per_call > 1e4' functions one.out

# This kills the sampler too.
(setsid -w profread run -o killed.out -- ./spin 0.8 9 || true) 2>/dev/null
holds 'named("spin") | .entries > 0 and .seconds > 0.02' functions killed.out

python3 - <<'END'
data = open("two.out", "rb").read()
open("damaged.out", "wb").write(data.replace(b"libc.so.6", b"libc.so.7"))
END
expect_status 1 profread damaged.out 2>errors
contains errors 'its samples do not match their checksum'
