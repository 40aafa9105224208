#!/bin/bash
# The statements under OpenMP's directives are counted like others.
# shellcheck source=test/end-to-end/source/source.bash
. "$(dirname "$0")/source.bash"

counts_as_stated main.c -fopenmp-simd <<'EOF'
int data[8];
int main(void) {                 // runs 1
#pragma omp parallel             // runs 1
  {
    int first = 1;               // runs 1
    data[0] = first;             // runs 1
  }
#pragma omp atomic               // runs 1
  data[1]++;                     // runs 1
#pragma omp simd                 // runs 1
  for (int i = 0; i < 8; i++)    // runs 1, loop 1x9
    if (i < 3)                   // runs 8, 3:5
      data[i] = i;               // runs 3
}
EOF
