#!/bin/bash
# What a file has under two sets of macros counts once.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

cat >form.c <<'END'
static int pick(int x) {
#ifdef STRICT
  if (x > 9)
    return 9;
#endif
  if (x)
    return 1;
  return 0;
}
int NAME(int x) { return pick(x); }
END
echo 'int a(int), b(int); int main(void) { return a(0) + b(1) - 1; }' >main.c
profcc -c -DNAME=a form.c -o a.o
profcc -c -DNAME=b -DSTRICT form.c -o b.o
run_program profcc main.c a.o b.o
expect "$(missed --file=form.c)" form.c:4
expect "$(figure functions --function=pick) $(figure branches)" '1/1 3/4'
