#!/bin/bash
# The program sees no descriptor, errno or signal mask of the runtime's.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build prog <<'END'
static void *look(void *unused) {
  int error = errno;
  sigset_t mask;
  pthread_sigmask(SIG_BLOCK, 0, &mask);
  int next = dup(0);
  printf("%d %d %d\n", error, sigismember(&mask, SIGTERM), next);
  close(next);
  return unused;
}
int main(void) { look(0); pthread_t thread; pthread_create(&thread, 0, look, 0); pthread_join(thread, 0); }
END
$CLANG -w -pthread prog.c -o plain
expect "$(./prog)" "$(./plain)"
expect "$(LLVMPROF_OUTPUT=no/such/folder ./prog 2>/dev/null)" "$(./plain)"
