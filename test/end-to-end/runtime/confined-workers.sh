#!/bin/bash
# Workers that are started after chroot and setuid are counted, and a shortage is said once.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

skip_if not-root
build prog <<'END'
static void *run(void *unused) { work(1); return unused; }
int main(void) {
  int gate[2];
  if (pipe(gate) || chroot("empty") || chdir("/") || setuid(65534)) return 1;
  for (int i = 0; i < 40; i++)
    if (fork() == 0) {
      pthread_t thread;
      pthread_create(&thread, 0, run, 0);
      pthread_join(thread, 0);
      work(10);
      // All the workers are alive at once.
      close(gate[1]);
      _exit(read(gate[0], gate, 1));
    }
  close(gate[1]);
  while (wait(0) > 0) {}
}
END
mkdir empty
./prog 2>said
expect "$(cat said)$(entries step)" 440

rm llvmprof.out
LLVMPROF_SPARE_BANKS=4 warns_once "no such file or directory" ./prog
expect "$(note_kinds llvmprof.out)" "lost unfinished"
