#!/bin/bash
# A patch that changes no measured line passes, and a note names a source that was not measured.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

mkdir lib
(cd lib; write_sign)
run_program profcc lib/sign.c
profread coverage --patch=- --fail-under=100 </dev/null >list
contains list 'The patch adds no lines'
contains list 'note: the patch is empty'
printf -- '--- lib/sign.c\n+++ lib/sign.c\n\nProperty changes on: lib/sign.c\n' >svn.diff
expect "$(figure lines --patch=svn.diff)" 0/0
# Its namesake in lib is not taken for it.
write_sign
diff -u /dev/null sign.c >new.diff || true
expect "$(figure lines --patch=new.diff) $(note_kinds --patch=new.diff)" '0/0 patch-unknown'
profcc -c sign.c
refuses 1 '0 of 4 lines' coverage --patch=new.diff --built=sign.o --fail-under=100
