#!/bin/bash
# A file system that cannot reserve blocks still takes many processes at once.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

mkdir disk
in_mount_namespace "$@"
build_crowd
mount -t ramfs none disk
seq 20 | LLVMPROF_OUTPUT=disk/profile xargs -P 20 -I{} ./crowd 10 2>said
expect "$(cat said)$(entries step disk/profile)" 2000
umount disk
