#!/bin/bash
# Once main has started, the runtime makes no system call that docs/runtime.md does not list.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build plugin.so -shared -fPIC <<<'void run(void) { work(1); }'
build prog <<'END'
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/stat.h>
static pthread_barrier_t gate;
static void *run(void *stays) { work(1); pthread_barrier_wait(&gate); if (stays) pause(); return 0; }
static void leave(int unused) { exit(0); }
int main(void) {
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){1, &(struct sock_filter)BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)});
  umask(0); // Marks the start in the trace.
  pthread_barrier_init(&gate, 0, 301);
  pthread_t thread;
  for (long i = 300; i--;) pthread_create(&thread, 0, run, (void *)i);
  run(0);
  pthread_join(thread, 0);
  dlopen("./plugin.so", RTLD_NOW);
  if (fork() == 0) _exit(0);
  wait(0);
  sysv_signal(SIGUSR1, leave);
  raise(SIGUSR1);
}
END
calls() { sed -n '/umask/,$ s/^[0-9]* *\([a-z0-9_]*\)(.*/\1/p' trace | sort -u; }
LLVMPROF_SPARE_BANKS=0 strace -f -o trace ./prog
calls >made
contains made fallocate
$CLANG -shared -fPIC plugin.so.c -o plugin.so
$CLANG -pthread prog.c -o plain
strace -f -o trace ./plain
awk '/^- |^#/ { on = /seccomp/ } on' "$ROOT/docs/runtime.md" | grep -o "\`[a-z0-9_]*\`" | tr -d '`' >listed
calls | sort -u - listed | comm -13 - made >unlisted
is_empty unlisted
