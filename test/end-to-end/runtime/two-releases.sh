#!/bin/bash
# Runtimes that were built from different sources count in one process, and share no private structure.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

$CLANGXX -std=c++20 -O2 -fPIC -ffreestanding -fno-exceptions -mgeneral-regs-only -I "$ROOT" \
  -DPROFCC_SOURCE_DIGEST=1 -c "$ROOT/runtime/Process.cpp" -o other-release.o
build libpart.so -shared -fPIC <<<'void part(void) { work(3); }'
build prog ./libpart.so <<'END'
void part(void);
static void *run(void *unused) { part(); work(4); return unused; }
int main(void) {
  pthread_t thread;
  pthread_create(&thread, 0, run, 0);
  pthread_join(thread, 0);
  char line[4096];
  for (FILE *maps = fopen("/proc/self/maps", "r"); fgets(line, sizeof line, maps);) fputs(line, stdout);
  fflush(stdout);
  if (!fork()) run(0);
  wait(0);
}
END
# Each release maps the profile for itself.
for releases in 1 2; do
  rm -f llvmprof.out
  LLVMPROF_SPARE_BANKS=0 ./prog >maps
  expect "$(grep -c ' 00000000 .*llvmprof.out' maps) $(entries step) $(note_kinds llvmprof.out)" "$releases 14 "
  profcc -O2 -shared -fPIC libpart.so.c other-release.o -o libpart.so
done
