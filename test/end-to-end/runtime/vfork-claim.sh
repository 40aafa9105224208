#!/bin/bash
# A bank that a child of vfork claims stays with the thread that it borrowed.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build libwork.so -shared -fPIC <<<'void run(int n) { work(n); }'
cat >main.c <<'END'
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>
void run(int);
static void *second(void *unused) { run(1); return unused; }
static void *first(void *unused) {
  if (vfork() == 0) { run(1); _exit(0); }
  wait(0);
  pthread_t thread;
  pthread_create(&thread, 0, second, 0);
  pthread_join(thread, 0);
  run(1);
  return unused;
}
int main(void) { pthread_t thread; pthread_create(&thread, 0, first, 0); pthread_join(thread, 0); _exit(0); }
END
$CLANG -pthread main.c ./libwork.so
./a.out
expect "$(entries step)" 3
expect "$(live_banks)" 3
