#!/bin/bash
# Threads that cannot open the profile still have their counts kept at exit.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

export LLVMPROF_SPARE_BANKS=0
build prog <<'END'
static void *run(void *unused) { work(200000); return unused; }
int main(void) {
  setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, 0});
  pthread_t threads[4];
  for (int round = 0; round < 5; round++) {
    for (int i = 0; i < 4; i++) pthread_create(&threads[i], 0, run, 0);
    for (int i = 0; i < 4; i++) pthread_join(threads[i], 0);
  }
  // The child must not bring in its copy of those counts as well.
  fork();
  wait(0);
}
END
warns_once "too many open files" ./prog
expect "$(entries step) $(entries run)" "4000000 20"
