#!/bin/bash
# On overlayfs, where containers live, a run is folded only when its last process has gone.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

in_mount_namespace "$@"
mkdir disk
mount -t tmpfs none disk
mkdir disk/{lower,upper,work,root}
mount -t overlay -o lowerdir=disk/lower,upperdir=disk/upper,workdir=disk/work none disk/root
build_server prog
export LLVMPROF_OUTPUT=disk/root/profile
start ./prog
serve 1
echo 10 | ./prog >/dev/null
serve 100
crash
echo 1000 | ./prog >/dev/null
rm -r disk/root/.profile.live
expect "$(entries step disk/root/profile) $(note_kinds disk/root/profile)" "1111 unfinished"
umount disk/root disk
