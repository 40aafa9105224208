#!/bin/bash
# A PROGRAM, told by its content, narrows the report to its own code.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

profile_tally -s
echo 'int shared(void) { return 0; }' >shared.c
echo 'int shared(void); int main(void) { return shared(); }' >other.c
profcc -shared -fPIC shared.c -o library.out
echo 'int only_data = 1;' >data.c
profcc other.c data.c ./library.out -o other
./other
expect "$(query '[.functions[].name]' tally)" '["odd","unused","tally","main"]'
expect "$(query '[.functions[].name]' llvmprof.out library.out)" '["shared"]'
expect "$(query '[.functions[].entries]' functions other)" '[1]'
"$CLANG" tally.c -o plain
refuses 1 'plain: is neither a profile nor a program built with profcc' plain
sed -i 's/round < 3/round < 3 \&\& argc/' tally.c
profcc tally.c -o tally
refuses 1 'tally: does not match llvmprof.out' tally
refuses 1 'other: is a program, not a profile' tally other
