#!/bin/bash
# Each command has help with examples, and the manuals name every option in it.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

profread --help >overview
lacks overview --debug
for command in '' functions blocks loops branches callers source coverage decisions diff watch labels ranks merge export html; do
  contains overview "  $command"
  profread ${command:+"$command"} --help >help
  contains help Examples:
  expect "$(wc -L <help | awk '{ print ($1 <= 80) }')" 1
  sed -n '/^Options/,/^$/p' help | grep -oE -- '--[a-z-]+' >>options
done
sed 's/\\-/-/g' "$ROOT/reader/profread.1" >manual
sort -u options | while read -r option; do
  contains manual "$option"
  contains "$ROOT/docs/profread.md" "$option"
done
