#!/bin/bash
# Hosts that share a profile, but neither page caches nor locks, add up.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

# Two FUSE mounts of one folder stand for two clients of a network file system.
in_mount_namespace "$@"
mkdir server one two
for host in one two; do bindfs -o attr_timeout=0,entry_timeout=0,negative_timeout=0 server $host; done
build prog <<<'int main(void) { work(1000); }'
for host in one two; do
  seq 30 | LLVMPROF_OUTPUT=$host/profile xargs -P 3 -I{} ./prog 2>>said &
done
wait
umount one two
expect "$(cat said)$(entries step server/profile) $(entries main server/profile)" "60000 60"
