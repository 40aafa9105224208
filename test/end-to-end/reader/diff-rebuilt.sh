#!/bin/bash
# diff follows functions and lines through an edit and a move to another folder.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

profile_tally -O0
mkdir moved
sed -e '1i // Every line moves down.' -e 's/unused/spare/' -e '/^int tally/a\  spare();' tally.c >moved/tally.c
profcc moved/tally.c -o edited
LLVMPROF_OUTPUT=new.out ./edited 10
expect "$(query '[.functions[] | [.name, .status, .entries.change]]' diff llvmprof.out new.out --sort=entries)" \
  '[["spare","new",3],["tally","changed",0],["unused","removed",0]]'
expect "$(query '[.lines[] | [.line, .status, .count.new]]' diff llvmprof.out new.out)" \
  '[[6,"new",3],[4,"new",3]]'
