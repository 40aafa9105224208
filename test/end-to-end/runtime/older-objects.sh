#!/bin/bash
# An object that was compiled for an older runtime draws an error that says to rebuild it.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

# This is how the objects of release 1 ask for a bank.
echo 'void __profcc_claim(void); int main(void) { __profcc_claim(); }' >old.c
$CLANG -c old.c
expect_status 1 profcc old.o 2>said
contains said rebuild_the_object_files_of_an_older_profcc
