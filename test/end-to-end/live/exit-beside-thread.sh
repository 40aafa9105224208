#!/bin/bash
# exit has a note if another thread is running, and none if that one sleeps.
# shellcheck source=test/end-to-end/live/live.bash
. "$(dirname "$0")/live.bash"

build prog <<'END'
static volatile int ready;
static void *run(void *sleeps) {
  sigset_t all; // Or the end of the shell below would wake this thread.
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, 0);
  for (ready = gettid();;) sleeps ? pause() : step();
}
int main(int count, char **arguments) {
  pthread_t thread;
  pthread_create(&thread, 0, run, arguments[1]);
  while (!ready) sched_yield();
  char wait[99];
  sprintf(wait, "until grep -q ') S' /proc/%d/task/%d/stat; do :; done", getpid(), ready);
  return arguments[1] ? system(wait) : 0;
}
END
./prog sleeps
silently note_kinds llvmprof.out
./prog
note_kinds llvmprof.out >kinds
contains kinds exit-beside-threads
