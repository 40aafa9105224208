#!/bin/bash
# A function compiled in two forms is one function to lcov.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

cat > form.c << 'END'
static int f(int x) {
#ifdef TWO
  if (x) return 2;
#endif
  return 0;
}
int NAME(void) { return f(0); }
END
echo 'int a(void), b(void); int main(void) { return a() + b() + b(); }' > main.c
profcc -c -DNAME=a form.c -o a.o
profcc -c -DNAME=b -DTWO form.c -o b.o
profcc main.c a.o b.o -o program
./program

expect "$(profread export --format=lcov1 | grep ',f$')" $'FN:1,f\nFNDA:3,f'
