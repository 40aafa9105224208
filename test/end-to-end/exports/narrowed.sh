#!/bin/bash
# Exports take the filters and the path mapping.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/exports/programs.bash
. "$ROOT/test/end-to-end/exports/programs.bash"

run_sample -O0
profread export --format=lcov1 --function=rare --path-map="$PWD=/elsewhere" > rare.info
expect "$(grep -E '^(SF|FN|DA):' rare.info)" $'SF:/elsewhere/sample.c\nFN:2,rare\nDA:2,3'

profread export --format=cobertura --path-map="$PWD=src" > c.xml
expect "$(xpath c.xml //source)" src

profread export --format=callgrind --path-map="$PWD=/elsewhere" > callgrind.out
contains callgrind.out /elsewhere/sample.c
lacks callgrind.out "$PWD"
