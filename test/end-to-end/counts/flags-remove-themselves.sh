#!/bin/bash
# The call that sets a flag is taken out once it has run often, while other threads run it. Where the
# system forbids that, the flags are the same.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

cat >main.c <<'EOF'
#include <pthread.h>
#include <stdio.h>
#include <string.h>
__attribute__((noinline)) void often(void) { __asm__ volatile(""); }
__attribute__((noinline)) void late(void) { __asm__ volatile(""); }
__attribute__((noinline)) void never(void) { __asm__ volatile(""); }
static void *work(void *unused) {
  for (int i = 0; i < 100000; i++) often();
  return unused;
}
static int calls(void (*f)(void)) { return *(volatile unsigned char *)f == 0xe8; }
int main(int count, char **arguments) {
  pthread_t threads[4];
  for (int i = 0; i < 4; i++) pthread_create(&threads[i], 0, work, 0);
  for (int i = 0; i < 4; i++) pthread_join(threads[i], 0);
  late();
  printf("%d %d %d\n", calls(often), calls(late), calls(never));
  char line[512];
  for (FILE *maps = fopen("/proc/self/maps", "r"); fgets(line, sizeof line, maps);)
    if (strstr(line, " rwx")) return 1;
}
EOF
profcc -O2 -fcf-protection=none --prof-counters=covered -pthread main.c -o prog
flags() { echo "$(entries often) $(entries late) $(entries never)"; }
./prog >out
expect "$(<out), $(flags)" "0 1 1, 1 1 0"

cat >forbid.c <<'EOF'
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
int main(int count, char **arguments) {
  struct sock_filter rules[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_mprotect, 0, 3),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[2])),
      BPF_JUMP(BPF_JMP | BPF_JSET, PROT_EXEC, 0, 1),
      BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | EPERM),
      BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
         prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){6, rules}) ||
         execv(arguments[1], arguments + 1);
}
EOF
$CLANG forbid.c -o forbid
rm llvmprof.out
./forbid ./prog >out
expect "$(<out), $(flags)" "1 1 1, 1 1 0"
