#!/bin/bash
# Both ways of addressing count with every linker.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

for linker in bfd gold lld mold; do
  build libpart.so -shared -fPIC -fuse-ld=$linker <<<'void part(void) { work(3); }'
  build prog -fuse-ld=$linker -Wl,--gc-sections ./libpart.so <<'END'
void part(void);
static void *run(void *unused) { part(); work(4); return unused; }
int main(void) { pthread_t thread; pthread_create(&thread, 0, run, 0); run(0); pthread_join(thread, 0); }
END
  rm -f llvmprof.out
  ./prog
  expect "$(entries step) $(entries part)" "14 2"
done
