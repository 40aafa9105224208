#!/bin/bash
# A profile steers link-time optimisation of separately compiled files.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

# shellcheck source=test/end-to-end/optimise/programs.bash
. "$ROOT/test/end-to-end/optimise/programs.bash"

for lto in -flto -flto=thin; do
  profcc -O2 $lto --prof-use=first.out -c main.c pick.c
  profcc -O2 $lto -fuse-ld=lld -Rpass=inline -Wl,--opt-remarks-with-hotness \
    main.o pick.o -o prog >remarks 2>&1
  grep "'pick' inlined into 'main'" remarks >inlined
  contains inlined "(hotness: 1000)"
  ./prog
  [[ ! -e llvmprof.out ]] || fail "the program counted"
done
