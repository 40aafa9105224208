#!/bin/bash
# Coverage is summed by folder, and the missed lines are listed as ranges.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

write_library
mkdir -p src/deep/down app
mv idle.c src/deep/down
mv used.c src
mv main.c app
run_program profcc app/main.c src/used.c src/deep/down/idle.c
profread coverage >list
has_row list '2/6 33.3% 2/3 66.7% 0/2 0.0% ./'
has_row list '1/5 20.0% 1/2 50.0% 0/2 0.0% src/'
has_row list 'src/deep/down/idle.c: 1-4'
# src/deep would only repeat src/deep/down.
expect "$(query "[.folders[].path | ltrimstr(\"$PWD\")]" coverage)" '["","/src","/src/deep/down","/app"]'
