#!/bin/bash
# An ifunc resolver's callees in other files are counted, however the image is linked.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

echo 'int choose(void) { return 1; }' >choose.c
cat >pick.c <<'END'
__attribute__((visibility("hidden"))) int choose(void);
static int one(void) { return 0; }
static void *pick(void) { return choose() ? one : 0; }
static int chosen(void) __attribute__((ifunc("pick")));
int call(void) { return chosen(); }
END
echo '_Thread_local char large[100000]; int call(void); int main(void) { return call() + large[5]; }' >main.c

check() {
  rm -f llvmprof.out
  ./a.out
  expect "$(entries pick) $(entries choose) $(entries one)" "1 1 1"
}
for kind in count covered; do
  for flags in -pie -no-pie -static -static-pie "-fPIC -static" "-fPIC -pie"; do
    # shellcheck disable=SC2086
    profcc -O2 --prof-counters=$kind $flags main.c pick.c choose.c
    check
  done
  for linker in bfd gold lld mold; do
    profcc -O2 --prof-counters=$kind -fuse-ld=$linker -fPIC -shared pick.c choose.c -o libpick.so
    profcc main.c ./libpick.so
    check
  done
done

# The resolver itself need not be counted.
$CLANG -O2 -fPIE -c pick.c
for flags in -static -static-pie; do
  profcc -O2 $flags pick.o main.c choose.c
  rm llvmprof.out
  ./a.out
  expect "$(entries choose)" 1
done

# gold misplaces the runtime's TLS descriptor behind a hidden ifunc.
sed -i 's/^static int chosen/__attribute__((visibility("hidden"))) int chosen/' pick.c
for linker in gold "lld-$LLVM_VERSION"; do
  profcc -O2 -fuse-ld="$linker" -fPIC -shared pick.c choose.c -o libpick.so
  profcc main.c ./libpick.so
  check
done
