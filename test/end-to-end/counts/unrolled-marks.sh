#!/bin/bash
# Loops that unroll into nothing but counting leave one addition to each counter.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

cat >nest.c <<'EOF'
static void idle(void) {}
int main(void) {
  for (int i = 0; i < 8; i++)
    for (int j = 0; j < 8; j++)
      for (int k = 0; k < 8; k++)
        idle();
}
EOF
for placement in optimal every-edge; do
  profcc -O3 --prof-placement=$placement -S nest.c
  additions=$(grep -cE '^\s(inc|add)q\s(\$[0-9]+, )?%gs:' nest.s)
  ((additions < 40)) || fail "$placement leaves $additions additions"
  profcc nest.s -o nest
  ./nest
  expect "$(entries idle) $(line_count nest.c 5)" "512 576"
  rm llvmprof.out
done
