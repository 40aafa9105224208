#!/bin/bash
# Graphviz draws the call graph and a function's flow graph, with their counts.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/exports/programs.bash
. "$ROOT/test/end-to-end/exports/programs.bash"

# The edges as Graphviz understood them, with the first line of each end's label.
edges() {
  dot -Tjson0 | jq -r '(.objects | map(.label | split("\\n")[0])) as $names
    | .edges[] | "\($names[.tail]) > \($names[.head]): \(.label)"' | sort
}

run_sample -O0
expect "$(profread export --format=dot | edges)" $'main > rare: 3\nmain > usual: 7'
expect "$(profread export --format=dot --top=2 | edges)" 'main > usual: 7'

profread export --format=dot --function=main | edges > flow
contains flow 'for.body > if.then: true\n3'
contains flow 'for.body > if.else: false\n7'
contains flow 'for.inc > for.cond: 10'
