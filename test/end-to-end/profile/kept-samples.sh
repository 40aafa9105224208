#!/bin/bash
# Profiles of each release read back whole, merge, and take further runs.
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
# Version 2 of the description has the labels of the switch as lines, and not its closing brace.
lines_2='del(.lines["17"]) | .lines += {"9":150, "11":150, "12":300, "14":150}'
as_flags='(.. | numbers) |= ([., 1] | min)'
build_simple prog

# check SAMPLE NOTES CHANGES_TO_TRUTH
check() {
  cp "$ROOT/test/samples/$1.prof" kept
  rm -rf .kept.live
  [[ ! -d $ROOT/test/samples/.$1.prof.live ]] || cp -r "$ROOT/test/samples/.$1.prof.live" .kept.live
  wanted=$(jq -cS "$3" <<<"$truth")
  expect "$(counts_of kept) $(note_kinds kept)" "$wanted $2"
  expect "$(profread --json kept | jq -c '[.executions[] | [.argv, .runs]]')" \
    '[[["/sample"],2],[["/sample","two words"],1]]'

  profread merge -o merged kept
  expect "$(counts_of merged)" "$wanted"
  ./prog -llvmprof-output kept
  expect "$(entries step kept) $(entries classify kept)" "5 $(jq .blocks.classify[0] <<<"$wanted")"
}
check version-1-count no-source .
check version-1-covered no-source "$as_flags"
check description-2-count reset "$lines_2"
check description-2-covered reset "$lines_2 | $as_flags"
check description-2-merged reset "$lines_2"

# One of its three runs is still in a live file. Each run enters classify 200 times.
check version-2-live '' "$lines_2"
for share in --label=first --label=second --rank=1; do expect "$(entries classify kept $share)" 200; done

sampled=$ROOT/test/samples/version-2-sampled.prof
expect "$(profread functions --json "$sampled" | jq -c '.functions[0] | [.name, .entries, .seconds]')" '["spin",600,0.503103171]'
# In `i < 1000 && (n > 1 || i < 600)`, only the last condition ever changed.
expect "$(profread decisions --json "$sampled" | jq -c '[.decisions[].conditions[].independent]')" '[false,false,true]'
