#!/bin/bash
# No gate passes on a profile from before the sources or the patch.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

# stops KIND ARGUMENTS...: only this doubt keeps the gate from passing.
stops() {
  expect_status 1 profread coverage --fail-under=0 "${@:2}" >page 2>refusal
  contains refusal "--despite=$1"
  profread coverage --fail-under=0 "${@:2}" "--despite=$1" >page
}
# adding FILE: a patch that adds it.
adding() { diff -u /dev/null "$1" >change.diff || true; }

write_sign
run_program profcc sign.c
touch -d '1 minute ago' llvmprof.out
mv sign.c built.c
stops source-missing
sed 's/> 1/> 2/' built.c >sign.c
stops source-changed
stops source-changed --ignore-exclusions
expect_status 1 profread --fail-under=0 >page 2>&1
adding sign.c
cp built.c sign.c
stops patch-differs --patch=change.diff

echo '#define LIMIT 1' >limit.h
adding limit.h
stops patch-newer --patch=change.diff
touch -d '1 hour ago' limit.h
profread coverage --fail-under=100 --patch=change.diff >page

echo 'int added(void) { return 0; }' >added.c
adding added.c
stops patch-unknown --patch=change.diff
stops patch-newer --patch=change.diff --built=program
profread coverage --fail-under=100 --patch=change.diff --exclude=added.c >page 2>&1
