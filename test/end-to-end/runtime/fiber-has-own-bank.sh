#!/bin/bash
# A fiber that a new thread resumes does not count in the bank of that thread's creator.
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
  pthread_t thread;
  pthread_create(&thread, 0, resume, 0);
  pthread_join(thread, 0);
}
END
$CLANG -c host.c
for flags in -pie -static --prof-addressing=thread-local; do
  build prog $flags host.o <<<'void yield(void); void fiber(void) { work(3); yield(); work(4); }'
  rm -f llvmprof.out
  ./prog
  expect "$(entries step) $(entries step --thread=main)" "7 3"
done
