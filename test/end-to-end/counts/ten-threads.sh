#!/bin/bash
# Ten threads lose no count, inlined or not, and ThreadSanitizer has no complaint.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

cat >stress.c <<'EOF'
#include <pthread.h>
void noop(int i) {}
void *worker(void *unused) {
  for (int i = 0; i < 1000000; i++)
    noop(i);
  return unused;
}
int main(void) {
  pthread_t threads[10];
  for (int i = 0; i < 10; i++)
    pthread_create(&threads[i], 0, worker, 0);
  for (int i = 0; i < 10; i++)
    pthread_join(threads[i], 0);
}
EOF
for flags in -O0 -O2 "-O2 -fsanitize=thread"; do
  rm -f llvmprof.out
  # shellcheck disable=SC2086
  profcc $flags -pthread stress.c -o stress
  silently ./stress
  expect "$(entries noop)" 10000000
  expect "$(line_count stress.c 4)" 10000010
done
