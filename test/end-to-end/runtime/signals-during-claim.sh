#!/bin/bash
# Handlers that interrupt a thread's first counted code, or are that code, are counted.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

cat >host.c <<'END'
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/time.h>
void in_handler(void), in_thread(void);
static atomic_long handled;
static void handle(int unused) { in_handler(); handled++; }
static void *run(void *set) {
  pthread_sigmask(SIG_UNBLOCK, set, 0);
  in_thread();
  return 0;
}
int main(void) {
  sigset_t set = {0};
  sigaddset(&set, SIGALRM);
  pthread_sigmask(SIG_BLOCK, &set, 0);
  signal(SIGALRM, handle);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 40}, {0, 40}}, 0);
  pthread_t threads[50];
  for (int round = 0; round < 20; round++) {
    for (int i = 0; i < 50; i++) pthread_create(&threads[i], 0, run, &set);
    for (int i = 0; i < 50; i++) pthread_join(threads[i], 0);
  }
  printf("%ld", handled);
}
END
$CLANG -c host.c
for flags in -fPIE -fPIC; do
  build prog $flags host.o <<<'void in_handler(void) { work(1); } void in_thread(void) { work(1); }'
  handled=$(LLVMPROF_OUTPUT=p$flags ./prog)
  expect "$(entries in_handler p$flags) $(entries step p$flags)" "$handled $((handled + 1000))"
done
