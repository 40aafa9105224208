#!/bin/bash
# Helgrind and DRD find no race in the runtime.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build libpart.so -shared -fPIC -gdwarf-4 <<<'void part(void) { work(1); }'
build prog -gdwarf-4 ./libpart.so <<'END'
void part(void);
static void *run(void *unused) { part(); work(1); return unused; }
int main(void) {
  pthread_t threads[4];
  for (int round = 0; round < 2; round++) {
    for (int i = 0; i < 4; i++) pthread_create(&threads[i], 0, run, 0);
    for (int i = 0; i < 4; i++) pthread_join(threads[i], 0);
  }
}
END
for tool in helgrind drd; do
  LLVMPROF_OUTPUT=$tool valgrind -q --tool=$tool --error-exitcode=1 ./prog
  expect "$(entries step $tool)" 16
done
