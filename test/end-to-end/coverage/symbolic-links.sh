#!/bin/bash
# A file that is compiled through a symbolic link is the file that the link leads to.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

mkdir -p real/src
ln -s real work
cd work
ln -s src staged
(cd src; write_sign)
profcc staged/sign.c -o linked
./linked argument
expect "$(query '[.files[].path]' coverage)" "[\"$PWD/src/sign.c\"]"
run_program profcc src/sign.c
expect "$(missed)" sign.c:
# The current folder is spelled as the shell has it, though that is a link too.
profread coverage >list
has_row list '4/4 100.0% 1/1 100.0% 2/2 100.0% src/sign.c'
