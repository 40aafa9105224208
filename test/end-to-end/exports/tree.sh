#!/bin/bash
# The tree shares out a callee without a loop by its calls, and draws recursion once.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/exports/programs.bash
. "$ROOT/test/end-to-end/exports/programs.bash"

run_callers
profread tree --by=work --json > tree.json
expect "$(jq -r '.frames[] | "\(.depth) \(.name) \(.calls)"' tree.json | xargs)" \
  '0 main 1 1 often 1 2 leaf 3 1 seldom 1 2 leaf 1 1 even 1 2 odd 2'
leaf=$(total work --function=leaf)
expect "$(jq -r '.frames[0, 2, 4].inclusive_work' tree.json | xargs)" \
  "$(total work) $((leaf * 3 / 4)) $((leaf / 4))"

profread tree --top=3 > text
expect "$(grep -o ' \(main\|often\|leaf\|seldom\) ' text | xargs)" 'main often leaf'
expect "$(grep -c 'profread run' text || true)" 0
