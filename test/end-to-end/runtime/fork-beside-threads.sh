#!/bin/bash
# Parents, children and the threads of both count at once without loss.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build prog <<'END'
static void *busy(void *unused) { work(500000); return unused; }
static void *forker(void *unused) {
  for (int i = 0; i < 5; i++)
    if (fork() == 0) {
      pthread_t thread;
      pthread_create(&thread, 0, busy, 0);
      work(500000);
      pthread_join(thread, 0);
      exit(0);
    }
  return busy(unused);
}
int main(void) {
  pthread_t threads[4];
  for (int i = 0; i < 4; i++) pthread_create(&threads[i], 0, i % 2 ? forker : busy, 0);
  for (int i = 0; i < 4; i++) pthread_join(threads[i], 0);
  while (wait(0) > 0) {}
}
END
./prog
expect "$(entries step) $(entries busy) $(entries forker) $(entries main)" "12000000 14 2 1"
silently note_kinds llvmprof.out
