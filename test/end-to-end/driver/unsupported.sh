#!/bin/bash
# What cannot be counted is refused by name.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

refuses "target 'i386-" profcc -m32 -c work.c
refuses gnux32 profcc -mx32 -c work.c
for target in riscv64-unknown-linux-gnu aarch64_be-unknown-linux-gnu aarch64-unknown-linux-{gnu_ilp32,android}; do
  refuses "target '$target'" profcc --target="$target" -S work.c
done
refuses windows profcc --target=x86_64-windows-gnu -c -emit-llvm work.c
refuses -disable-llvm-passes profcc -Xclang -disable-llvm-passes -c work.c
refuses -fsanitize=dataflow profcc -fsanitize=dataflow -c work.c
refuses -masm=intel profcc -masm=intel -fno-integrated-as -c work.c
expect "$(echo work.*)" work.c
