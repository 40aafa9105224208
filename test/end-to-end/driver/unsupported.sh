#!/bin/bash
# What cannot be counted is refused by name.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

refuses "target 'i386-" profcc -m32 -c work.c
refuses gnux32 profcc -mx32 -c work.c
refuses "target 'aarch64-" profcc --target=aarch64-linux-gnu -S work.c
refuses "not musl" profcc --target=x86_64-linux-musl -c work.c
refuses windows profcc --target=x86_64-windows-gnu -c -emit-llvm work.c
refuses -disable-llvm-passes profcc -Xclang -disable-llvm-passes -c work.c
expect "$(echo work.*)" work.c
