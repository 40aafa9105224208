#!/bin/bash
# A child that is forked in a new pid namespace takes no bank of a live process outside it.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

skip_if no-pid-namespaces
build prog <<'END'
#include <sched.h>
static char stack[1 << 16];
__attribute__((no_profile_instrument_function)) static int init(void *unused) {
  if (fork() == 0) { work(1); _exit(0); }
  return wait(0) < 0;
}
int main(void) {
  // The first child lives on, though its id means nothing in the new namespace.
  if (fork() == 0) {
    work(1);
    _exit(waitpid(clone(init, stack + sizeof stack, SIGCHLD | CLONE_NEWPID, 0), 0, 0) < 0);
  }
  wait(0);
  _exit(0); // Leaves the live file to be looked at.
}
END
unshare -r ./prog
expect "$(entries step) $(live_banks)" "2 4"
