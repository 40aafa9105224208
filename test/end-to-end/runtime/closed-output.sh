#!/bin/bash
# What a thread writes to a closed standard output does not land in the profile.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build prog <<'END'
static pthread_barrier_t gate;
static void *chatter(void *unused) { while (write(1, "alive\n", 6) < 0) usleep(10); abort(); }
static void *run(void *unused) { work(1); pthread_barrier_wait(&gate); return unused; }
int main(void) {
  pthread_t log, pool[200];
  pthread_barrier_init(&gate, 0, 200);
  pthread_create(&log, 0, chatter, 0);
  for (int i = 0; i < 200; i++) pthread_create(&pool[i], 0, run, 0);
  for (int i = 0; i < 200; i++) pthread_join(pool[i], 0);
}
END
for _ in {1..10}; do
  rm -f llvmprof.out
  ./prog >&-
done
expect "$(entries step)" 200
