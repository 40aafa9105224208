#!/bin/bash
# A loop with a branch is still vectorised, and one that does nothing is still deleted.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

cat >loops.c <<'EOF'
int above(int *values, int size, int limit) {
  int sum = 0;
  for (int i = 0; i < size; i++)
    if (values[i] > limit)
      sum += values[i];
  return sum;
}
void idle(unsigned long rounds) {
  for (unsigned long i = 0; i < rounds; i++) {}
}
EOF
echo 'void idle(unsigned long); int main(void) { idle(1000000000000000); }' >main.c
profcc -O2 -Rpass=loop-vectorize loops.c main.c -o loops 2>remarks
contains remarks "loops.c:3:3: remark: vectorized loop (vectorization width: 4"
timeout 60 ./loops
expect "$(line_count loops.c 9)" 1000000000000001

# A pragma is obeyed however many counters the loop has, and -Werror fails no build where it cannot be.
cat >asked.c <<'EOF'
static int clamp(int v) { return v < 0 ? 0 : v > 255 ? 255 : v; }
void mix(int *restrict to, int *restrict from, int size) {
#pragma omp simd
  for (int i = 0; i < size; i++)
    to[i] = clamp(from[4 * i]) + clamp(from[4 * i + 1]) + clamp(from[4 * i + 2]) + clamp(from[4 * i + 3]);
}
EOF
silently profcc -O2 -fopenmp-simd -c asked.c
profcc -O2 -fopenmp-simd -Werror --prof-placement=every-edge -c asked.c 2>remarks
contains remarks 'warning: loop not vectorized'
