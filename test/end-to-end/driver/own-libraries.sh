#!/bin/bash
# The runtime is found wherever a link names the C library itself.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

profcc -fPIC -c work.c main.c
silently profcc -nodefaultlibs -Wl,--no-as-needed -lc main.o work.o
counts_work ./a.out
silently profcc -shared -nostdlib -Wl,--no-undefined work.o -lc -o libwork.so
profcc main.o ./libwork.so
counts_work ./a.out
