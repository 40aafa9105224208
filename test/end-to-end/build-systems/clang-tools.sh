#!/bin/bash
# Clang's tools accept a compilation database that has profcc's options in it.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/../driver/driver.bash"

cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(sum C)
add_executable(sum main.c work.c)
END
CC=profcc CFLAGS='-Werror -fplugin-arg-profcc-exclude=main.c' \
  cmake -B build -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON >/dev/null
cmake --build build >/dev/null
counts_work build/sum
expect "$(counted)" work

"clang-scan-deps-$LLVM_VERSION" -format=p1689 -compilation-database=build/compile_commands.json >scan
expect "$(jq '.rules | length' scan)" 2
silently "clang-check-$LLVM_VERSION" -p build work.c
refuses "--prof-nothing" profcc -fplugin-arg-profcc-nothing -c work.c
