#!/bin/bash
# There is debug info only when it is asked for.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

profcc -O2 -c work.c
readelf -SW work.o >sections
lacks sections .debug
profcc -O2 -S -emit-llvm work.c
lacks work.ll '!DI'
lacks work.ll 'Dwarf Version'

# Bitcode keeps what it was compiled with.
profcc -gdwarf-4 -c -emit-llvm work.c
profcc -c work.bc
readelf --debug-dump=info work.o >info
grep -q 'Version: *4' info
