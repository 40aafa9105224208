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
  for (int i = 0; i < 8; i++)    // runs 1, loop 1x8
    if (i < 3)                   // runs 8, 3:5
      data[i] = i;               // runs 3
}
EOF

rm -r case
counts_as_stated main.c -fopenmp <<'EOF'
int data[12];
int main(void) {                     // runs 1
#pragma omp parallel for num_threads(2) collapse(2) // runs 1
  for (int i = 0; i < 4; i++)        // runs 1, loop 2x12
    for (int j = 0; j < 3; j++)      // runs 1
      data[3 * i + j] = j && i;      // runs 12, 8:4, 6:2
#pragma omp parallel sections num_threads(2) // runs 1
  {
    data[0]++;                       // runs 1
#pragma omp section                  // runs 1
    data[1]++;                       // runs 1
  }
#pragma omp tile sizes(2)        // runs 1
  for (int i = 0; i < 6; i++)    // runs 1, loop 1x6
    if (i < 2)                   // runs 6, 2:4
      data[i]++;                 // runs 2
#pragma omp unroll partial(4)    // runs 1
  for (int i = 0; i < 6; i++)    // runs 1, loop 1x6
    data[i]++;                   // runs 6
}
EOF
