#!/bin/bash
# Static functions of one name each get their own counts in linked, optimised builds.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

echo 'static int helper(void) { return 0; } int once(void) { return helper(); }' >a.c
echo 'static int helper(void) { return 0; } int once(void); int main(void) { return helper() + helper() + once(); }' >b.c
profcc -O2 --prof-save-bitcode a.c b.c -o program
./program
profread -print-all-code program.bc >listing
contains listing ';;; %helper called 1 times.'
grep -qE '^;;; %helper\.[0-9]+ called 2 times' listing
contains listing ';;; %main called 1 times.'

# The functions that initialise globals have numbers of their own already.
echo 'int next(); int a = next(), b = next(), c = next();' >a.cpp
printf 'int next() { return 0; } int d = next();\nint e = next(); int main() {}\n' >b.cpp
profc++ --prof-save-bitcode a.cpp b.cpp -o globals
./globals
profread -print-all-code globals.bc >listing
expect "$(grep -c '^;;; %__cxx_global_var_init.* called 1 times' listing)" 5
