#!/bin/bash
# A patch selects the labels that reached its old lines, or all that it may affect.
# shellcheck source=test/end-to-end/labels/labels.bash
. "$(dirname "$0")/labels.bash"

write_shapes
echo 'int main(void) { return 0; }' >alone.c
profcc -O2 shapes.c -o shapes
profcc alone.c -o alone
run_shapes
LLVMPROF_LABEL=alone ./alone
area='[other square strip]' program='[large other small square strip]' all='[alone large other small square strip]'

expect "$(affected shapes.c 's/n \* SIDES/n + SIDES/')" '[strip]'
expect "$(affected shapes.c 's/return n \* n/return n/')" '[square]'
expect "$(affected shapes.c '9i n++;')" '[square]'
expect "$(affected shapes.c '22s/return 1;/;/')" '[large small]'
expect "$(affected shapes.c 's/a strip/a band/; 1i // New.')" '[]'
# These change what runs do that never came to the line.
expect "$(affected shapes.c 's/&& b/|| b/')" '[large small]'
expect "$(affected shapes.c '11i case 2:')" "$area"
expect "$(affected shapes.c 's/case 1/case 2/')" "$area"
expect "$(affected shapes.c $'8i /*\n10a */')" "$area"

expect "$(affected shapes.c 's/SIDES 4/SIDES 5/')" "$program"
contains notes.txt 'shapes.c:2 changes a macro'
expect "$(affected shapes.c 's/scale = 1/scale = 2/')" "$program"
contains notes.txt 'shapes.c:3 changes code outside the body of any function'
expect "$(affected shapes.c 's/square(int n)/square(char n)/')" "$program"
echo 'all:' >Makefile
expect "$(affected Makefile 's/all/none/')" "$all"
contains notes.txt 'Makefile, which has no counted code'
expect "$(affected Makefile 's/all/none/' --exclude=Makefile)" '[]'

# The patch need not be applied yet.
expect "$(affected shapes.c 's/n \* SIDES/n + SIDES/')" '[strip]'
expect "$(labels --patch=- <patch.diff)" '[strip=3]'
sed -i '$a // Later.' shapes.c
expect "$(affected shapes.c 's/n \* SIDES/n + SIDES/')" "$all"
contains notes.txt 'compiled from another text'

for change in $'diff --git a/x.png b/x.png\nBinary files a/x.png and b/x.png differ' \
  $'diff --git a/alone.c b/new.c\nrename from alone.c\nrename to new.c' \
  $'--- /dev/null\n+++ b/new.c\n@@ -0,0 +1 @@\n+int x;' \
  $'--- a/alone.c\n+++ /dev/null\n@@ -1 +0,0 @@\n-int main(void) { return 0; }'; do
  profread labels --patch=- <<<"$change" >said
  contains said 'Selected 6 of 6 labels'
  contains said 'adds, removes, renames or replaces'
done

rm llvmprof.out
./alone
expect_status 1 profread labels --patch=patch.diff 2>said
contains said 'the profile has no labels'

# The same from a file as Windows saves it.
write_shapes
sed -i '1s/^/\xEF\xBB\xBF/; s/a strip/\xE9/; s/$/\r/' shapes.c
profcc shapes.c -o shapes
run_shapes
expect "$(LC_ALL=C affected shapes.c 's/n \* SIDES/n + SIDES/')" '[strip]'
