#!/bin/bash
# The threads of an OpenMP team, tasks included, lose no count.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build prog -fopenmp <<'END'
int main(void) {
#pragma omp parallel for num_threads(8) schedule(dynamic)
  for (int i = 0; i < 400; i++) work(1000);
#pragma omp parallel num_threads(4)
#pragma omp single
  for (int i = 0; i < 50; i++) {
#pragma omp task
    work(7);
  }
}
END
OMP_WAIT_POLICY=passive ./prog
expect "$(entries step)" 400350
