#!/bin/bash
# On a full disk the program runs to its end, and the profile stays usable.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build_crowd
mkdir disk
in_mount_namespace "$@"
mount -t tmpfs -o size=64k none disk
export LLVMPROF_OUTPUT=disk/profile
expect_status 1 dd if=/dev/zero of=disk/filler 2>/dev/null
warns_once "no space left on the disk" ./crowd 2

rm disk/filler
warns_once "no space left on the disk" ./crowd 30
mount -o remount,size=1m disk
./crowd 2 2>said
expect "$(cat said)$(entries step disk/profile)" 320

mount -o remount,ro,bind disk
warns_once "read-only file system" ./crowd 2
umount disk
