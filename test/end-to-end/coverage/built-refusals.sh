#!/bin/bash
# --built refuses a path that adds nothing by mistake, or that is damaged.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

write_library
run_program profcc main.c used.c
mkdir plain
"$CLANG" -c idle.c -o plain/idle.o
for path in plain plain/idle.o idle.c; do
  refuses 1 "$path: holds no code that profcc compiled" coverage --built=$path
done
refuses 1 'absent: No such file' coverage --built=absent
profcc -c idle.c
ar rc idle.a idle.o
head -c 300 idle.a >cut.a
refuses 1 'cut.a: ' coverage --built=cut.a
