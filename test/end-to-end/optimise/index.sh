#!/bin/bash
# A large profile gets an index, which gives the same code and is never stale or trusted when damaged.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

# shellcheck source=test/end-to-end/optimise/programs.bash
. "$ROOT/test/end-to-end/optimise/programs.bash"

compile() { profcc -O2 --prof-use="$1" -S -emit-llvm pick.c -o "$2"; }
"$PROFCC_BUILD/test/benchmark/large-profile" 8000 >others.out
profread merge -o all.out first.out others.out
chmod 600 all.out

compile first.out small.ll
[[ ! -e .first.out.index ]] || fail "a small profile was indexed"
compile all.out solved.ll
contains solved.ll '!"branch_weights", i32 10, i32 990}'
expect "$(stat -c %a .all.out.index)" 600
index=$(stat -c %i .all.out.index)
compile all.out indexed.ll
cmp solved.ll indexed.ll
expect "$(stat -c %i .all.out.index)" "$index"

LC_ALL=C sed -i 's/pick/kcip/g' .all.out.index
compile all.out damaged.ll
cmp solved.ll damaged.ll

compile all.out indexed.ll
profread merge -o all.out all.out first.out
compile all.out twice.ll
contains twice.ll '!"branch_weights", i32 20, i32 1980}'
