#!/bin/bash
# A file that was compiled but never linked is missed, wherever --built finds it.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

write_library
profcc -c used.c idle.c
ar rc full.a used.o idle.o
ar rcT thin.a used.o idle.o
profcc -shared -fPIC idle.c -o idle.so
run_program profcc main.c full.a
expect "$(figure lines)" 2/2
for built in idle.o full.a thin.a idle.so .; do
  expect "$(missed --built=$built)" 'idle.c:1-4 main.c: used.c:'
  expect "$(figure lines --built=$built)" 2/6
done
refuses 1 '2 of 6 lines' coverage --built=. --fail-under=90
expect "$(entries used --built=.)" 1
expect "$(query '[.functions[].name]' functions --never-ran --built=idle.o)" '["idle"]'
