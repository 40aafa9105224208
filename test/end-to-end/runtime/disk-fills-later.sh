#!/bin/bash
# A disk that fills up under a running program costs counts at worst, and says so.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

in_mount_namespace "$@"
echo '__attribute__((used, section("__profcc_counters"))) static long wide[1 << 16];' >gap.c
echo 'void late(void) {}' >late.c
# The gaps give the counter of late() a page of its own.
build prog gap.c late.c gap.c <<'END'
void late(void);
static pthread_barrier_t gate;
static void *run(void *unused) { pthread_barrier_wait(&gate); pthread_barrier_wait(&gate); late(); return unused; }
int main(void) {
  pthread_t threads[100];
  pthread_barrier_init(&gate, 0, 101);
  for (int i = 0; i < 100; i++) pthread_create(&threads[i], 0, run, 0), usleep(500);
  pthread_barrier_wait(&gate);
  system("mount -o remount,size=$(df --output=used disk | tail -1)k disk");
  pthread_barrier_wait(&gate);
  for (int i = 0; i < 100; i++) pthread_join(threads[i], 0);
}
END
mkdir disk
mount -t tmpfs -o size=20g none disk
LLVMPROF_OUTPUT=disk/profile warns_once "no space left on the disk" ./prog
expect "$(entries run disk/profile) $(note_kinds disk/profile)" "100 lost"
umount disk
