#!/bin/bash
# 300 instrumented libraries count in one process, in its threads and in its child.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build part.o -c -fPIC <<<'void run(void) { work(2); }'
profcc -shared -fuse-ld=lld -Wl,--build-id=0x30303030feedface part.o -o part.so
# Copies that differ in their build id are different libraries.
for i in {1001..1300}; do
  LC_ALL=C sed "s/0000\xfe\xed\xfa\xce/$i\xfe\xed\xfa\xce/" part.so >"lib$i.so"
done
build prog <<'END'
static void (*parts[300])(void);
static void *all(void *unused) { for (int i = 0; i < 300; i++) parts[i](); return unused; }
int main(void) {
  for (int i = 0; i < 300; i++) {
    char name[32];
    sprintf(name, "./lib%d.so", 1001 + i);
    parts[i] = dlsym(dlopen(name, RTLD_NOW), "run");
  }
  pthread_t thread;
  pthread_create(&thread, 0, all, 0);
  pthread_join(thread, 0);
  fork();
  all(0);
  wait(0);
}
END
./prog
expect "$(entries run) $(entries step)" "900 1800"
expect "$(profread --json | jq -c '[.executions[].runs]') $(note_kinds llvmprof.out)" "[1] "
