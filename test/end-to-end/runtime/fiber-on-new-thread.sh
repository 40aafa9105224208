#!/bin/bash
# A fiber may be resumed on a thread that never ran counted code, and counts in that thread's bank.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

cat >host.c <<'END'
#include <pthread.h>
#include <ucontext.h>
void fiber(void);
static ucontext_t self, host;
static char stack[1 << 16];
void yield(void) { swapcontext(&self, &host); }
static void *resume(void *unused) { swapcontext(&host, &self); return unused; }
int main(void) {
  getcontext(&self);
  self.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
  self.uc_link = &host;
  makecontext(&self, fiber, 0);
  resume(0);
  for (int i = 0; i < 20; i++) {
    pthread_t thread;
    pthread_create(&thread, 0, resume, 0);
    pthread_join(thread, 0);
  }
}
END
$CLANG -c host.c
for flags in -fPIE -static --prof-addressing=thread-local; do
  build prog $flags host.o <<'END'
void yield(void);
__attribute__((noinline)) static void round_trip(void) { work(3); yield(); work(4); }
void fiber(void) { for (int i = 0; i < 20; i++) round_trip(); }
END
  rm -f llvmprof.out
  ./prog
  expect "$(entries step) $(entries round_trip) $(entries step --thread=main)" "140 20 3"
done
