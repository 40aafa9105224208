#!/bin/bash
# Code that runs after the program's destructors is counted too.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

cat >late.c <<'END'
void (*late)(void);
__attribute__((destructor)) static void finish(void) { late(); }
END
$CLANG -shared -fPIC late.c -o liblate.so
for addressing in segment thread-local; do
  build prog ./liblate.so --prof-addressing=$addressing <<'END'
extern void (*late)(void);
static void in_destructor(void) { work(10); }
static ssize_t in_last_flush(void *unused, const char *text, size_t size) { return work(100), size; }
int main(void) {
  work(1);
  late = in_destructor;
  fputs("x", fopencookie(0, "w", (cookie_io_functions_t){.write = in_last_flush}));
}
END
  rm -f llvmprof.out
  ./prog
  ./prog
  expect "$(entries step) $(note_kinds llvmprof.out)" "222 "
done
