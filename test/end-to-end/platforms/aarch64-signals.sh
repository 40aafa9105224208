#!/bin/bash
# A handler that interrupts an update, and runs the same one, loses no count.
# shellcheck source=test/end-to-end/platforms/platforms.bash
. "$(dirname "$0")/platforms.bash"

cat >body <<'END'
#include <sys/time.h>
static volatile int ticks;
static void arm(void) { setitimer(ITIMER_REAL, &(struct itimerval){{0, 0}, {0, 100}}, 0); }
static void on_timer(int signal) { work(1); if (++ticks < 300) arm(); }
static void with_info(int signal, siginfo_t *info, void *context) {
  if (info->si_signo != signal || !context) abort();
  on_timer(signal);
}
static long race(void) {
  long steps = 300;
  ticks = 0;
  for (arm(); ticks < 300; steps++) work(1);
  return steps;
}
int main(void) {
  signal(SIGALRM, on_timer);
  long steps = race();
  // The program sees its own handlers.
  struct sigaction action = {.sa_sigaction = with_info, .sa_flags = SA_SIGINFO};
  if (sigaction(SIGALRM, &action, &action) || action.sa_handler != on_timer) return 1;
  steps += race();
  if ((void *)signal(SIGALRM, SIG_IGN) != with_info || signal(SIGALRM, SIG_DFL) != SIG_IGN) return 2;
  printf("%ld\n", steps);
}
END
# Without these, the old and the new name of one option, QEMU delivers signals only at branches.
export QEMU_SINGLESTEP=1 QEMU_ONE_INSN_PER_TB=1
for addressing in segment thread-local; do
  rm -f llvmprof.out
  build program --prof-addressing=$addressing --prof-placement=every-edge <body
  steps=$(./program)
  expect "$(entries step)" "$steps"
done
