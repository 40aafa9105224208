#!/bin/bash
# Functions of thousands of calls, which are compiled in ways of their own, count like others.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

cat >main.c <<'END'
#include <pthread.h>
#include <stdlib.h>
void *many(void *);
static int calls;
void add(void) { if (++calls == 6000 + 6000 + 100) exit(0); }
int main(void) {
  pthread_t thread;
  pthread_create(&thread, 0, many, 0);
  pthread_join(thread, 0);
  for (;;) many(0);
}
END
$CLANG -c main.c
{
  echo 'void add(void); void *many(void *unused) {'
  printf 'add();\n%.0s' {1..6000}
  echo 'return unused; }'
} >many.c
for flags in '-O0 -fPIE' '-O0 -fPIC' '-O2 -fPIC'; do
  rm -f llvmprof.out
  # shellcheck disable=SC2086 # These are several words.
  profcc $flags -c many.c
  profcc main.o many.o
  ./a.out
  expect "$(entries many) $(line_count many.c 101) $(line_count many.c 102)" "3 3 2"
done
