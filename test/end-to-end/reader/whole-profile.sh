#!/bin/bash
# --json holds every execution, function, block, edge and line.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

profile_tally -O0
./tally 10
expect "$(query '[.version, .executions, .notes]')" '[1,[{"argv":["./tally","10"],"runs":2}],[]]'
expect "$(query '[.functions[] | [.name, .display, .line, .entries]]')" \
  '[["odd","odd",2,60],["unused","unused",3,0],["tally","tally",4,6],["main","main",11,2]]'
expect "$(query '.functions[2] | [.file, .blocks[1], .edges[0]]')" \
  "[\"$PWD/tally.c\",{\"name\":\"for.cond\",\"line\":6,\"count\":66},{\"from\":0,\"to\":1,\"count\":6}]"
expect "$(query '.files[0].lines[] | select(.line == 8)')" '{"line":8,"count":30}'
expect "$(query '[.functions[].name]' --function='*d')" '["odd","unused"]'
