#!/bin/bash
# --path-map makes one file of a source that was built in two folders, in every command.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

for checkout in one two; do
  mkdir $checkout
  (cd $checkout; write_sign; profcc sign.c -o sign)
done
one/sign
two/sign argument
expect "$(missed) $(note_kinds)" 'sign.c:3 sign.c:4 source-copied'
for to in "$PWD/one" one; do
  map=--path-map=$PWD/two=$to
  expect "$(missed "$map") $(figure branches "$map")" 'sign.c: 2/2'
  expect "$(profread export --format=lcov "$map" | grep ^SF)" "SF:$PWD/one/sign.c"
  expect "$(query '[.functions[].entries]' functions "$map")" '[2]'
  expect "$(query '[.branches[].count]' branches "$map")" '[2]'
done
# A path as it was compiled still chooses the file.
expect "$(missed "$map" --file=two)" sign.c:
