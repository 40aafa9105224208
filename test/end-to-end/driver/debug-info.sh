#!/bin/bash
# Without -g there are line tables, for the sampler, and -g0 leaves them out too.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

profcc -O2 -c work.c
readelf --debug-dump=info work.o >info
grep -q 'Version: *4' info
contains info DW_TAG_subprogram
lacks info DW_TAG_base_type
objcopy -O binary -j .text work.o with-lines

profcc -O2 -g0 -c work.c
readelf -SW work.o >sections
lacks sections .debug
objcopy -O binary -j .text work.o without-lines
cmp with-lines without-lines
profcc -O2 -g0 -S -emit-llvm work.c
lacks work.ll '!DI'
lacks work.ll 'Dwarf Version'

# Bitcode keeps what it was compiled with.
profcc -gdwarf-3 -c -emit-llvm work.c
profcc -c work.bc
readelf --debug-dump=info work.o >info
grep -q 'Version: *3' info
contains info DW_TAG_base_type
