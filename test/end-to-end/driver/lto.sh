#!/bin/bash
# Link-time optimisation counts once, under each linker.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

for kind in -flto -flto=thin '-flto -ffat-lto-objects'; do
  read -ra flags <<<"-O2 $kind"
  profcc "${flags[@]}" -c main.c work.c
  for linker in bfd lld mold; do
    silently profcc "${flags[@]}" -fuse-ld=$linker main.o work.o
    counts_work ./a.out
  done
done
