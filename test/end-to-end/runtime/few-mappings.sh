#!/bin/bash
# Banks take no mappings of their own, however many threads count in however many images.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build libpart.so -shared -fPIC <<<'void part(void) { work(1); }'
build prog ./libpart.so <<'END'
void part(void);
static pthread_barrier_t gate;
// The threads ask for their banks in the library all at once.
static void *run(void *unused) { pthread_barrier_wait(&gate); part(); pthread_barrier_wait(&gate); pause(); return unused; }
int main(void) {
  pthread_barrier_init(&gate, 0, 301);
  pthread_t thread;
  for (int i = 0; i < 300; i++) pthread_create(&thread, 0, run, 0);
  pthread_barrier_wait(&gate);
  pthread_barrier_wait(&gate);
  return system("grep -c llvmprof.out.live /proc/$PPID/maps");
}
END
# 602 banks of 4 KB are reached through mappings of 1, 2 and 4 MB, and one page holds the lock.
expect "$(./prog) $(entries part)" "4 300"
