#!/bin/bash
# A file that takes the profile's place, or that of standard error, is left alone.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

export LLVMPROF_SPARE_BANKS=0
build prog <<'END'
static pthread_barrier_t gate;
static void *run(void *unused) { work(1); pthread_barrier_wait(&gate); return unused; }
int main(int count, char **arguments) {
  if (count > 1) dup2(open("journal", O_WRONLY | O_CREAT, 0666), 2);
  rename("notes", "llvmprof.out");
  // So many threads need the file to grow.
  pthread_barrier_init(&gate, 0, 11);
  pthread_t thread;
  for (int i = 0; i < 10; i++) pthread_create(&thread, 0, run, 0);
  run(0);
}
END
seq 5000 >notes
warns_once "the profile was replaced while the program ran" ./prog
seq 5000 | cmp - llvmprof.out

mv llvmprof.out notes
./prog daemon
expect "$(size_of journal)" 0
