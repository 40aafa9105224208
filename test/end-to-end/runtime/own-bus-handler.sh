#!/bin/bash
# A program's own handler of SIGBUS sees its own faults and no others, in a crowd of threads too.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

# The banks are large enough for the runtime to want its guard.
build prog <<'END'
#include <sys/mman.h>
__attribute__((used, section("__profcc_counters"))) static long wide[12000];
static pthread_barrier_t gate;
static void *run(void *unused) { work(1); pthread_barrier_wait(&gate); return unused; }
static void caught(int unused) { _exit(42); }
int main(int count, char **arguments) {
  if (count > 1) signal(SIGBUS, caught);
  pthread_t thread;
  pthread_barrier_init(&gate, 0, 1201);
  for (int i = 0; i < 1200; i++) pthread_create(&thread, 0, run, 0);
  pthread_barrier_wait(&gate);
  if (truncate("llvmprof.out", 0) || system("du -ms .llvmprof.out.live")) return 1;
  work(1);
  return *(volatile char *)mmap(0, 1, PROT_READ, MAP_SHARED, open("empty", O_RDWR | O_CREAT, 0666), 0);
}
END
expect_status 135 ./prog >guarded 2>/dev/null
expect "$(entries step)" 1201
rm -r llvmprof.out .llvmprof.out.live
expect_status 42 ./prog handles >reserved
# 1,200 banks of 96 KB. Past the first 32 MB, guarded ones take a few pages each.
(($(cut -f1 guarded) < 70 && $(cut -f1 reserved) > 110))
