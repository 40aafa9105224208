#!/bin/bash
# 20,000 short threads and 300 more runs do not grow the file.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build prog <<'END'
static void *run(void *unused) { work(1); return unused; }
int main(void) {
  for (int left = atoi(getenv("THREADS")); left; left--) {
    pthread_t thread;
    pthread_create(&thread, 0, run, 0);
    pthread_join(thread, 0);
  }
}
END
THREADS=1 ./prog
size=$(size_of llvmprof.out)
THREADS=20000 ./prog
for _ in {1..300}; do THREADS=1 ./prog; done
expect "$(size_of llvmprof.out) $(entries step)" "$size 20301"

build_crowd
./crowd 250
size=$(size_of llvmprof.out)
for _ in {1..5}; do ./crowd 250; done
expect "$(size_of llvmprof.out) $(entries step crowd)" "$size 15000"
