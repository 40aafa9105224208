#!/bin/bash
# Each linker links AArch64 code, and refuses a program's code in a shared library.
# shellcheck source=test/end-to-end/platforms/platforms.bash
. "$(dirname "$0")/platforms.bash"

echo 'int twice(int n) { return 2 * n; }' >twice.c
echo 'int twice(int); int main(void) { return twice(1) + twice(2) != 6; }' >main.c
profcc -O2 -c twice.c main.c
profcc -O2 -fPIC -c twice.c -o pic.o
for linker in bfd gold "lld-$LLVM_VERSION"; do
  profcc -fuse-ld="$linker" -shared pic.o -o libtwice.so
  profcc -fuse-ld="$linker" -Wl,--fatal-warnings,--gc-sections main.o ./libtwice.so
  LLVMPROF_OUTPUT=$linker.out ./a.out
  expect "$(entries twice "$linker.out")" 2
  expect_status 1 profcc -fuse-ld="$linker" -shared twice.o -o wrong.so 2>refusal
  grep -q "compile_with_fPIC_for_a_shared_library\|in shared code" refusal
done

profcc -O2 -fuse-ld=mold --prof-addressing=thread-local main.c twice.c
LLVMPROF_OUTPUT=mold.out ./a.out
expect "$(entries twice mold.out)" 2

profcc -O2 -flto=thin -fuse-ld="lld-$LLVM_VERSION" main.c twice.c
./a.out
expect "$(entries twice)" 2

"$ROOT/test/platforms/compile" aarch64 "$CLANG" main.o twice.o "$(profcc --prof-print-runtime)"
LLVMPROF_OUTPUT=clang.out ./a.out
expect "$(entries twice clang.out)" 2
