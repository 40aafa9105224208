#!/bin/bash
# A new profile misses the cache, in each of ccache's modes.
# shellcheck source=test/end-to-end/build-systems/ccache.bash
. "$(dirname "$0")/ccache.bash"

profcc -O2 main.c work.c
./a.out
for mode in CCACHE_DIRECT CCACHE_NODIRECT CCACHE_DEPEND; do
  for option in --prof-use --prof-guide; do
    command=(profcc -O2 -Werror -MD -c work.c "$option=llvmprof.out")
    export "$mode=1"
    expect "$(cached "${command[@]}") $(cached "${command[@]}")" "miss hit"
    ./a.out
    expect "$(cached "${command[@]}")" miss
    ./a.out
    unset "$mode"
  done
done
