#!/bin/bash
# After exit the profile is whole and alone, although threads sleep and children outlive their parent.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build prog <<'END'
static pthread_barrier_t gate;
static void *idle(void *unused) { work(1); pthread_barrier_wait(&gate); pthread_barrier_wait(&gate); return unused; }
int main(void) {
  int parent_lives[2];
  if (pipe(parent_lives)) return 1;
  if (fork()) return work(10), 0;
  close(parent_lives[1]);
  if (read(parent_lives[0], parent_lives, 1)) return 1;
  pthread_t thread;
  pthread_barrier_init(&gate, 0, 2);
  pthread_create(&thread, 0, idle, 0);
  pthread_barrier_wait(&gate);
  usleep(100000);
  work(100);
}
END
mkdir run
cd run
../prog | cat
expect "$(ls -A) $(entries step)" "llvmprof.out 111"

# A thread that only naps may still count, so its run stays in the live file.
build naps <<'END'
static void *nap(void *unused) { for (;;) work(1), write(1, "x", 1), usleep(50); }
int main(void) { pthread_t thread; pthread_create(&thread, 0, nap, 0); usleep(20000); }
END
for _ in {1..10}; do
  rm llvmprof.out
  ./naps >written
  (($(entries step) >= $(size_of written)))
done
