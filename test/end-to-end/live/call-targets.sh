#!/bin/bash
# The targets of an indirect call are summed by target over banks, through merge, record and reset.
# shellcheck source=test/end-to-end/live/live.bash
. "$(dirname "$0")/live.bash"

build server --prof-detail <<'END'
__attribute__((noinline)) void even(void) { sink += 2; }
__attribute__((noinline)) void odd(void) { sink += 1; }
void (*volatile handlers[])(void) = {even, odd};
void *dispatch(void *times) {
  for (long i = 0; i < (long)times; i++) handlers[(long)times % 2]();
  return 0;
}
int main(void) {
  for (long n; scanf("%ld", &n) == 1; puts("done"), fflush(stdout)) {
    pthread_t thread;
    pthread_create(&thread, 0, dispatch, (void *)(n + 1));
    dispatch((void *)n);
    pthread_join(thread, 0);
  }
}
END
targets() {
  profread callers dispatch --json "$@" | jq -r '[.functions[].callees[] | "\(.name)=\(.count)"] | sort | join(" ")'
}
start_server
./ask 100
profread record -o window.out -- ./ask 7
expect "$(targets window.out)" "even=8 odd=7"
expect "$(targets)" "even=108 odd=109"
profread reset
./ask 20
stop_server
profread merge -o sum.out window.out llvmprof.out
expect "$(targets) and $(targets sum.out)" "even=20 odd=21 and even=28 odd=28"
