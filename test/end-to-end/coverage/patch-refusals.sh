#!/bin/bash
# A patch that cannot be read, or that is ambiguous, is refused with the cause.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

for folder in one two; do
  mkdir $folder
  (cd $folder; write_sign; profcc sign.c -o sign)
  $folder/sign
done
printf -- '--- a/sign.c\n+++ b/sign.c\n@@ -3,0 +4 @@\n+  return 0;\n' >one.diff
refuses 1 "sign.c may be $PWD/one/sign.c or $PWD/two/sign.c" coverage --patch=one.diff
expect "$(figure lines --patch=one.diff "--path-map=$PWD/two=$PWD/one")" 1/1
refuses 1 'line 6: b/sign.c is changed a second time' coverage --patch=<(cat one.diff one.diff)
refuses 1 'ends in the middle of a hunk' coverage --patch=<(head -3 one.diff)
refuses 1 'line 3: this is not the header of a hunk' coverage --patch=<(sed 's/^@@/ @@/' one.diff)
refuses 1 'line 5: the hunk has more lines' coverage --patch=<(cat one.diff; echo '+}')
refuses 1 'end in CR alone' coverage --patch=<(echo 'diff --git a/sign.c b/sign.c' | cat - one.diff | tr '\n' '\r')
refuses 1 'combined diff' coverage --patch=<(sed 's/@@/@@@/g' one.diff)
refuses 1 'sign.c: is not a unified diff' coverage --patch=one/sign.c
refuses 1 'absent: No such file' coverage --patch=absent
refuses 2 'only to --format=markdown' export --format=lcov --patch=one.diff
