#!/bin/bash
# A program that uses %gs itself is counted another way, or refused by name.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

cat >own.c <<'END'
#include <asm/prctl.h>
int arch_prctl(int, void *);
static int answer = 42;
int ask(void) { return arch_prctl(ARCH_SET_GS, &answer) + *(volatile int __seg_gs *)0; }
END
echo 'int ask(void); int main(void) { return ask(); }' >main.c
profcc -O2 -c own.c main.c
expect_status 1 profcc main.o own.o 2>said
contains said compile_all_of_it_with_prof_addressing_thread_local

$CLANG -O2 -c own.c -o plain.o
profcc main.o plain.o
expect_status 1 ./a.out 2>said
contains said "compile the program with --prof-addressing=thread-local"

rm llvmprof.out
profcc -O2 --prof-addressing=thread-local main.c own.o
expect_status 42 ./a.out
expect "$(entries ask) $(entries main)" "1 1"

# Uncounted code that sets it by an instruction or a system call is found wherever it is.
cat >box.c <<'END'
#include <unistd.h>
static int answer = 42;
int ask(void) {
#if WAY == 1
  __builtin_ia32_wrgsbase64((unsigned long)&answer);
#elif WAY == 2
  syscall(158, 0x1001, &answer);
#else
  long result = 158;
  __asm__ volatile("syscall" : "+a"(result) : "D"(0x1001), "S"(&answer) : "rcx", "r11", "memory");
#endif
  return *(volatile int __seg_gs *)0;
}
END
refused() {
  expect_status 1 profcc "${@:2}" -o refused 2>said
  contains said "$1 sets %gs, which the program's counters use; compile the program with --prof-addressing=thread-local"
  [[ ! -e refused ]]
}
for way in 1 2 3; do
  $CLANG -O2 -mfsgsbase -fPIC -DWAY=$way -c box.c
  refused 'code in refused' main.o box.o
done
ar rc libbox.a box.o
refused 'code in refused' -static -s main.o libbox.a

mkdir inner
$CLANG -shared box.o -o inner/libbox.so
refused inner/libbox.so main.o -Linner -lbox
echo 'int ask(void); int outer(void) { return ask(); }' >outer.c
# shellcheck disable=SC2016 # The loader expands it.
$CLANG -shared -fPIC outer.c -Linner -lbox -Wl,-rpath,'$ORIGIN/inner' -o libouter.so
refused inner/libbox.so -Dask=outer main.c ./libouter.so

cat >host.c <<'END'
#include <dlfcn.h>
int main(void) {
  if (!dlopen("libm.so.6", RTLD_NOW)) return 2;
  return ((int (*)(void))dlsym(dlopen("./libouter.so", RTLD_NOW), "outer"))();
}
END
for linker in bfd gold lld; do
  profcc -fuse-ld=$linker host.c -o host
  expect_status 1 ./host 2>said
  contains said "inner/libbox.so sets %gs"
done
profcc --prof-addressing=thread-local host.c -o host
expect_status 42 ./host
