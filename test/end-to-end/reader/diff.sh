#!/bin/bash
# diff lists changes, largest first, and a threshold sets the exit status.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

profile_tally -O0
LLVMPROF_OUTPUT=new.out ./tally 20
profread diff llvmprof.out new.out --sort=entries >list
has_row list '30 60 +30 +100.0% odd tally.c:2'
has_row list '15 30 +15 +100.0% tally tally.c:8'
lacks list main
expect "$(query '[.functions[].name]' diff llvmprof.out new.out)" '["tally","odd"]'
expect "$(query '.functions[0].entries' diff new.out llvmprof.out --function=odd)" \
  '{"old":60,"new":30,"change":-30,"percent":-50}'
refuses 1 'past the threshold of 10%' diff llvmprof.out new.out --threshold=10
profread diff llvmprof.out new.out --threshold=100 --function-threshold=100 >list
refuses 1 'the cost of odd grew' diff llvmprof.out new.out --function-threshold=99
profread diff new.out llvmprof.out --threshold=0 >list
profread diff new.out new.out --threshold=0 >list
contains list 'No count differs.'
