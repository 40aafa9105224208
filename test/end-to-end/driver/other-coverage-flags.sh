#!/bin/bash
# The flags of gcov and llvm-cov give profcc's counters and no others, unless both are asked for.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

profcc -c work.c -o plain.o
for flags in --coverage '-fprofile-arcs -ftest-coverage -fprofile-abs-path -fprofile-update=atomic -l gcov' \
  '-fprofile-instr-generate=x.profraw -fcoverage-mapping -fcoverage-mcdc'; do
  read -ra flags <<<"$flags"
  silently profcc -Werror "${flags[@]}" -c work.c
  cmp plain.o work.o
  silently profcc -Werror "${flags[@]}" main.c work.o
  counts_work ./a.out
done
expect "$(find . -name '*.gc??' -o -name '*.profraw' | wc -l)" 0

profcc --coverage --prof-keep-coverage main.c work.c
counts_work ./a.out
expect "$(find . -name '*.gcda' | wc -l)" 2

for filter in '-fprofile-exclude-files=^/usr/;main\.c$' -fprofile-filter-files=/work.c; do
  profcc --coverage "$filter" main.c work.c
  counts_work ./a.out
  expect "$(counted)" work
done
refuses '-fprofile-filter-files=(: ' profcc --coverage '-fprofile-filter-files=(' -c work.c
