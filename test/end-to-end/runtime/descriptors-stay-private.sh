#!/bin/bash
# Once a program has threads, the runtime opens files only in a descriptor table of its own.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build_crowd
strace -f -o calls -e trace=clone3,close_range,unshare,openat ./crowd 100
expect "$(entries step)" 1000
# From the first thread on: the opens by threads that had left the program's table, and by others.
read -r private shared < <(awk '/clone3/ { threaded = 1 } /CLOSE_RANGE_UNSHARE|CLONE_FILES\)/ { apart[$1] = 1 }
  threaded && /openat\(/ { if ($1 in apart) private++; else shared++ } END { print (private > 0), shared + 0 }' calls)
expect "$private $shared" "1 0"
