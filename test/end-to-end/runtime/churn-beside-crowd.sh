#!/bin/bash
# Children that come and go beside many live threads do not keep adding banks.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build prog <<'END'
static pthread_barrier_t gate;
static void *stay(void *unused) { pthread_barrier_wait(&gate); pause(); return unused; }
int main(void) {
  pthread_barrier_init(&gate, 0, 101);
  pthread_t thread;
  for (int i = 0; i < 100; i++) pthread_create(&thread, 0, stay, 0);
  pthread_barrier_wait(&gate);
  for (int round = 0; round < 30; round++) {
    for (int i = 0; i < 20; i++)
      if (fork() == 0) work(1), _exit(0);
    while (wait(0) > 0) {}
  }
  _exit(0); // Leaves the live file to be looked at.
}
END
./prog
expect "$(entries step)" 600
# At most 121 were alive at once, and an eighth more may be added.
(($(live_banks) <= 136)) || fail "there are $(live_banks) banks"
