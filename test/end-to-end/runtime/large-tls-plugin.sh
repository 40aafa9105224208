#!/bin/bash
# A plugin with large thread-local data, loaded after chdir and clearenv, joins its host's profile.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build plugin.so -shared -fPIC <<'END'
_Thread_local char large[1 << 20];
double run(double a, double b) { large[0] = 1; work(1000); return a * b; }
END
cat >host.c <<'END'
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
static double (*run)(double, double);
// A thread's first call allocates its data, and must keep the vector registers.
static void *call(void *unused) { if (run(1.5, 4) != 6) abort(); return unused; }
int main(void) {
  if (chdir("elsewhere") || clearenv()) return 1;
  run = dlsym(dlopen("../plugin.so", RTLD_NOW), "run");
  pthread_t threads[8];
  for (int i = 0; i < 8; i++) pthread_create(&threads[i], 0, call, 0);
  for (int i = 0; i < 8; i++) pthread_join(threads[i], 0);
  fork();
  call(0);
  wait(0);
}
END
mkdir elsewhere
profcc -O2 -pthread host.c -o counted
LLVMPROF_OUTPUT=relative ./counted
expect "$(entries step relative) $(entries call relative)" "10000 10"
$CLANG -O2 -pthread host.c -o plain
LLVMPROF_OUTPUT=$PWD/absolute ./plain
expect "$(entries step absolute) $(ls elsewhere)" "10000 "
