#!/bin/bash
# The newest build of a path is the one that ran there last, with or without build ids.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/../runtime/runtime.bash"

build prog -Wl,--build-id=none <<<'int main(void) { work(1); }'
cp prog first
./prog
build prog -Wl,--build-id=none <<<'int main(void) { work(10); }'
./prog
expect "$(entries step) $(note_kinds llvmprof.out)" "10 old-builds"
profread >report 2>&1
lacks report drop-old-builds

cp prog second
cp first prog
./prog
expect "$(entries step)" 2
# The second build is current again, at another path.
./second
expect "$(entries step) $(note_kinds llvmprof.out)" "22 "
