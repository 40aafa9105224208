#!/bin/bash
# Children of _Fork, syscall and clone count exactly beside their parent, in a library too.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

cat >body <<'END'
#include <sched.h>
#include <sys/syscall.h>
static char stack[1 << 16];
static int child(void *unused) { work(3000000); return 0; }
int spawn(int how) {
  if (how == 0 && _Fork() == 0) _exit(child(0));
  if (how == 1 && syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0) == 0) _exit(child(0));
  if (how == 2) clone(child, stack + sizeof stack, SIGCHLD, 0);
  if (how == 3) clone(child, stack + sizeof stack, SIGCHLD | CLONE_VM, 0);
  child(0);
  return wait(0) < 0;
}
END
echo 'int spawn(int); int main(int count, char **arguments) { return spawn(arguments[1][0] - 48); }' >main.c
build libspawn.so -shared -fPIC <body
build direct main.c <body
profcc main.c ./libspawn.so -o through
for run in "direct 0" "direct 1" "direct 2" "direct 3" "through 0" "through 1" "through 2"; do
  rm -f llvmprof.out
  # shellcheck disable=SC2086
  ./$run
  profread threads >groups
  expect "$run $(entries step) $(entries step --thread=child)" "$run 6000000 3000000"
done
