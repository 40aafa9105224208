#!/bin/bash
# Markup, quotes and other scripts in paths and names stay text in every export.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/exports/programs.bash
. "$ROOT/test/end-to-end/exports/programs.bash"

run_awkward

profread export --format=lcov1 -o a.info
contains a.info "SF:$PWD/$AWKWARD_FOLDER/a&\"é.cpp"
contains a.info DA:4,5

profread export --format=cobertura -o c.xml
expect "$(xpath c.xml //source)" "$PWD/$AWKWARD_FOLDER"
expect "$(xpath c.xml //class/@filename)" 'a&"é.cpp'
expect "$(xpath c.xml //method/@name)" 'Box<int>::operator<'

profread export --format=dot | dot -Tsvg > calls.svg
expect "$(xpath calls.svg '//*[@class="node"]/*[local-name()="text"][1]')" 'Box<int>::operator<'
expect "$(xpath calls.svg '//*[@class="node"]/*[local-name()="text"][2]')" 'a&"é.cpp:3'

profread export --format=callgrind -o callgrind.out
callgrind_annotate --tree=calling callgrind.out > tree
contains tree 'Box<int>::operator<(Box<int> const&) const (5x)'
