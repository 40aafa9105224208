#!/bin/bash
# A file that takes the profile's place, or that of standard error, is left alone.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build prog <<'END'
static void *run(void *unused) { work(1); return unused; }
int main(int count, char **arguments) {
  if (count > 1) dup2(open("journal", O_WRONLY | O_CREAT, 0666), 2);
  rename("notes", "llvmprof.out");
  pthread_t thread;
  pthread_create(&thread, 0, run, 0);
  pthread_join(thread, 0);
}
END
seq 5000 >notes
warns_once "the profile was replaced while the program ran" ./prog
seq 5000 | cmp - llvmprof.out

mv llvmprof.out notes
./prog daemon
expect "$(size_of journal)" 0
