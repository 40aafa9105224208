#!/bin/bash
# --patch keeps the lines that a change adds, from any folder of the checkout.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

git init --quiet
mkdir 'café src' build
printf 'int main(int n, char **v) {\n  if (n > 9)\n    n--;\n  return n - 1;\n}\n' >'café src/main.c'
commit
# The added "++ n" reads "+++ n" in the diff.
sed -i '3a\  if (n > 1)\n++ n;' 'café src/main.c'
git diff >change.diff
run_program profcc 'café src/main.c'
expect "$(missed --patch=change.diff) $(figure branches --patch=change.diff)" 'main.c:5 1/2'
refuses 1 '1 of 2 lines' coverage --patch=- --fail-under=60 <change.diff
for form in --no-prefix -U0; do
  expect "$(git diff $form | figure lines --patch=-)" 1/2
done
expect "$(sed '1s/^/\xef\xbb\xbf/; s/$/\r/' change.diff | figure lines --patch=-)" 1/2
expect "$(git diff -R -U0 | sed 's/^@@.*/@@ -4,2 +3,2 @@/; s/^-\([^-]\)/-\1\n+x/' | note_kinds --patch=-)" patch-differs
cd build
expect "$(figure lines ../llvmprof.out --patch=../change.diff)" 1/2
