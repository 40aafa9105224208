#!/bin/bash
# A handler that interrupts a site and then uses it loses no call.
# shellcheck source=test/end-to-end/calls/calls.bash
. "$(dirname "$0")/calls.bash"

cat >main.c <<'END'
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
static volatile long counts[2];
static void in_main(void) { counts[0]++; }
static void in_handler(void) { counts[1]++; }
void (*volatile table[])(void) = {in_main, in_handler};
__attribute__((noinline)) void dispatch(int which) { table[which](); }
static void handle(int number) { dispatch(1); }
int main(void) {
  signal(SIGALRM, handle);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 50}, {0, 50}}, 0);
  while (counts[1] < 1000) dispatch(0);
  signal(SIGALRM, SIG_IGN);
  printf("in_handler=%ld in_main=%ld", counts[1], counts[0]);
}
END
profcc -O2 --prof-detail main.c -o program
made=$(./program)
expect "$(targets dispatch)" "$made"
