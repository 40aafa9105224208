#!/bin/bash
# What build systems ask a compiler gets clang's answers.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

like_clang
for probe in -v -dumpmachine -dumpversion -print-search-dirs -print-resource-dir \
  -print-libgcc-file-name -print-file-name=libc.so -print-prog-name=ld -print-multi-lib \
  -print-target-triple -print-targets -print-supported-cpus -Wl,--version --help -V -qversion; do
  like_clang "$probe"
done
like_clang -E -dM -xc /dev/null
like_clang -E -v -xc++ -
like_clang -### -c -O2 work.c
like_clang -### -c main.c work.c
