#!/bin/bash
# Equal input gives equal objects, from any folder that is mapped away.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

for folder in one two; do
  mkdir $folder
  cp work.c $folder
  (cd $folder && profcc -O2 -ffile-prefix-map="$PWD"=/src -c work.c)
done
cmp one/work.o two/work.o
profcc main.c one/work.o
counts_work ./a.out
rm work.c one/work.c two/work.c # Or the report would find it, and name that.
expect "$(profread --json | jq -r '.functions[] | select(.name == "work").file')" /src/work.c
