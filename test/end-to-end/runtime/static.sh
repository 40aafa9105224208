#!/bin/bash
# Static programs count in threads and in children.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

for flag in -static -static-pie; do
  build prog $flag <<'END'
static void *run(void *unused) { work(300000); return unused; }
int main(void) {
  pid_t child = fork();
  pthread_t thread;
  pthread_create(&thread, 0, run, 0);
  run(0);
  pthread_join(thread, 0);
  if (child) wait(0);
}
END
  LLVMPROF_OUTPUT=p$flag ./prog
  expect "$(entries step p$flag)" 1200000
done
