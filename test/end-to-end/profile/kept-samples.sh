#!/bin/bash
# Profiles of version 1 read back whole, merge, and take further runs.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/../runtime/runtime.bash"

# What three runs of sample.c count. Flags say only which of these are not 0.
truth='{
  "blocks": {"never": [0], "classify": [600,150,300,150,0,150,150,600], "run": [6,606,6,600,600,6], "main": [3]},
  "edges": {"never": [], "classify": [150,150,300,150,300,0,150,0,150,150], "run": [6,600,6,6,600,600], "main": []},
  "lines": {"5":0, "7":600, "8":600, "10":150, "13":300, "15":150, "17":600, "19":6, "20":606, "21":600,
            "22":6, "25":3, "26":3, "28":3, "29":3, "30":3, "31":3}}'
counts_of() {
  profread --json "$1" | jq -cS '{
    blocks: ([.functions[] | {(.name): [.blocks[].count]}] | add),
    edges: ([.functions[] | {(.name): [.edges[].count]}] | add),
    lines: ([.files[] | select(.path == "/samples/sample.c").lines[] | {"\(.line)": .count}] | add)}'
}
build_simple prog

for pair in count:. 'covered:[., 1] | min'; do
  cp "$ROOT/test/samples/version-1-${pair%%:*}.prof" kept
  wanted=$(jq -cS "(.. | numbers) |= (${pair#*:})" <<<"$truth")
  expect "$(counts_of kept) $(note_kinds kept)" "$wanted no-source"
  expect "$(profread --json kept | jq -c '[.executions[] | [.argv, .runs]]')" \
    '[[["/sample"],2],[["/sample","two words"],1]]'

  profread merge -o merged kept
  expect "$(counts_of merged)" "$wanted"
  ./prog -llvmprof-output kept
  expect "$(entries step kept) $(entries classify kept)" "5 $(jq .blocks.classify[0] <<<"$wanted")"
done
