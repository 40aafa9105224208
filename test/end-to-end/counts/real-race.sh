#!/bin/bash
# ThreadSanitizer still reports a race of the program's own.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

cat >race.c <<'EOF'
#include <pthread.h>
#include <stdatomic.h>
int shared;
atomic_int done;
void *worker(void *unused) {
  shared = 1;
  atomic_store_explicit(&done, 1, memory_order_relaxed);
  return unused;
}
int main(void) {
  pthread_t thread;
  pthread_create(&thread, 0, worker, 0);
  while (!atomic_load_explicit(&done, memory_order_relaxed)) {}
  shared = 2;
  return pthread_join(thread, 0);
}
EOF
profcc -O2 -fsanitize=thread -pthread race.c -o race
expect_status 66 ./race 2>errors
contains errors "data race"
expect "$(entries worker)" 1
