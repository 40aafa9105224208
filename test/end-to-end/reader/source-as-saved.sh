#!/bin/bash
# Sources as people save them, at any path, stay text in the listing and in JSON.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

mkdir 'мой код'
printf '\xef\xbb\xbfint main(void) {\r\n\treturn 0; /* caf\xe9 <b>&" \x1b[2J */\r\n}\r\n' >'мой код/日本 語.c'
profcc 'мой код/日本 語.c' -o program
LLVMPROF_ARGUMENTS=all ./program $'\e[2J' $'\xff'
profread source main >listing
profread >>listing
has_row listing 'мой код/日本 語.c'
contains listing '1 | int main(void) {'
contains listing '2 |         return 0; /* caf'
contains listing '<b>&" \x1B[2J */'
contains listing 'main      мой код/日本 語.c:1'
lacks listing $'\e'
lacks listing $'\r'
profread source main --json >>listing
profread --json >>listing
iconv -f UTF-8 -t UTF-8 listing >/dev/null
expect "$(query '.executions[0].argv[1]')" '"\u001b[2J"'

# A file whose name is in Latin-1 can be asked for as it is shown.
echo 'int main(void) { return 0; }' >$'caf\xe9.c'
profcc $'caf\xe9.c' -o latin
LLVMPROF_OUTPUT=latin.out ./latin
profread source '{caf�,other}.c' latin.out >listing
contains listing '1 | int main(void)'
