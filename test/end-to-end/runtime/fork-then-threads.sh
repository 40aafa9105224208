#!/bin/bash
# A child's threads find the right banks, though its own lies where its parent's was.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build prog <<'END'
static void *run(void *unused) { work(1000); return unused; }
int main(void) {
  // Each generation outlives its parent, whose bank then comes free.
  for (int generation = 0; generation < 20; generation++) {
    pid_t parent = getpid();
    if (fork()) return 0;
    while (getppid() == parent) usleep(100);
    pthread_t threads[3];
    for (int i = 0; i < 3; i++) pthread_create(&threads[i], 0, run, 0);
    work(300000);
    for (int i = 0; i < 3; i++) pthread_join(threads[i], 0);
  }
}
END
./prog 2>&1 | tee said
expect "$(cat said)$(entries step) $(entries run)" "6060000 60"
