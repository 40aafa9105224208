#!/bin/bash
# Killing processes at random moments never harms the profile. $1 sets the number of kills.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

cat >body <<'END'
__attribute__((noinline)) void finished(void) { sink++; }
static void *run(void *doomed) {
  for (int i = 0; i < 1000; i++) doomed ? work(10) : finished();
  return 0;
}
int main(int count, char **arguments) {
  do {
    pthread_t threads[3];
    for (int i = 0; i < 3; i++) pthread_create(&threads[i], 0, run, arguments[1]);
    for (int i = 0; i < 3; i++) pthread_join(threads[i], 0);
  } while (count > 1);
}
END
build victim <body
build steady <body
python3 "$ROOT/test/end-to-end/runtime/kill-at-random.py" "${1:-100}" 2>said || fail "$(cat said)"
is_empty said
