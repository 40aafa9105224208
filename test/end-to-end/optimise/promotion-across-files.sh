#!/bin/bash
# With link-time optimisation, a target in another file is inlined too.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

cat >main.c <<'END'
extern int (*hook)(int);
int main(void) {
  int sum = 0;
  for (int i = 0; i < 10000; i++) sum = hook(sum);
  return sum != 30000;
}
END
echo 'int step(int n) { return n + 3; } int (*hook)(int) = step; void set(int (*f)(int)) { hook = f; }' >step.c
profcc -O2 --prof-detail main.c step.c -o first
LLVMPROF_OUTPUT=first.out ./first
profcc -O2 -flto=thin -fuse-ld=lld -rdynamic --prof-use=first.out -Rpass=pgo-icall-prom main.c step.c -o fast >remarks 2>&1
contains remarks 'Promote indirect call to step with count 10000 out of 10000'
./fast
