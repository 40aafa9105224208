#!/bin/bash
# Windows of a busy program, recorded back to back, add up to the whole, even across a reset.
# shellcheck source=test/end-to-end/live/live.bash
. "$(dirname "$0")/live.bash"

build busy <<'END'
static void *run(void *unused) { for (;;) { work(1000); usleep(100); } }
int main(void) {
  pthread_t thread;
  pthread_create(&thread, 0, run, 0);
  run(0);
}
END
build_simple other
./other
profread merge -o window-0.out llvmprof.out
profread record -o window-%n.out --seconds=0.02 2>said &
recorder=$!
until [[ -e window-1.out ]]; do sleep 0.01; done
./busy &
until [[ -e window-8.out ]] && (($(entries run) == 2)); do sleep 0.01; done
kill -KILL $!
expect_status 137 wait $!
profread merge -o whole.out llvmprof.out
profread reset
kill -TERM "$recorder"
wait "$recorder"
counts() { profread --json "$@" | jq -c '[.executions, (.functions[] | .blocks, .edges), .files]'; }
expect "$(counts window-*.out)" "$(counts whole.out)"
