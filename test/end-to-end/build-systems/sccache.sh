#!/bin/bash
# sccache gets hits, and misses once code moves to other lines or a profile changes.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/../driver/driver.bash"

unset "${!SCCACHE_@}"
SCCACHE_SERVER_PORT=$(free_port)
export SCCACHE_SERVER_PORT SCCACHE_DIR=$PWD/cache SCCACHE_CONF=$PWD/none SCCACHE_DIRECT=false
sccache --start-server >/dev/null
trap 'sccache --stop-server >/dev/null; rm -rf "$SCRATCH"' EXIT

# hits OPTIONS...: compiles work.c, and prints the number of hits so far.
hits() {
  sccache profcc -O2 "$@" -c work.c -o work.o
  sccache --show-stats --stats-format=json | jq '[.stats.cache_hits.counts[]] | add // 0'
}
expect "$(hits) $(hits)" "0 1"
sed -i '1i // One more line.' work.c
expect "$(hits)" 1
profcc -O2 main.c work.o
./a.out
expect "$(line_count work.c 4)" 3

use=-fplugin-arg-profcc-use=llvmprof.out
expect "$(hits $use) $(hits $use)" "1 2"
./a.out
expect "$(hits $use)" 2
