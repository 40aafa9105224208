# shellcheck shell=bash
# Sourced by the tests of `profread diff` as a gate.

# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "${BASH_SOURCE[0]}")/../reader/reader.bash"

# side NAME [FLAGS...] <SOURCE: builds prog.c and runs it into NAME.out. In the
# source, LOOP(n) is a loop of n iterations that the optimiser must keep.
side() {
  {
    echo '#define LOOP(n) for (int i = 0; i < n; i++) __asm__ volatile("")'
    cat
  } >prog.c
  profcc prog.c -o prog "${@:2}"
  LLVMPROF_OUTPUT=$1.out ./prog
}
