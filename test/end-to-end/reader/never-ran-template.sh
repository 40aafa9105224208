#!/bin/bash
# A template is listed as never run once, and only if none of its instances ran.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

cat >main.cpp <<'EOF'
template <typename T> int some(T) { return 0; }
template <typename T> int none(T) { return 1; }
int main(int argc, char **) { return argc == 1 ? some(1) : some('a') + none(1) + none('a'); }
EOF
profc++ main.cpp -o main
./main
expect "$(query '[.functions[].line]' functions --never-ran)" '[2]'
profread functions >list
contains list '1 function never ran'
