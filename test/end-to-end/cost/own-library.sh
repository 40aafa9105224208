#!/bin/bash
# A function that the program counts has no price, whatever its name and its file.
# shellcheck source=test/end-to-end/cost/cost.bash
. "$(dirname "$0")/cost.bash"

echo 'int toupper(int c) { return c - 32; }' >own.cpp
echo 'struct Box { Box(); int n; }; Box::Box() : n(1) {}' >box.cpp
cat >main.cpp <<'EOF'
extern "C" int toupper(int);
struct Box { Box(); int n; };
int main(int argc, char **) { return toupper(argc + 31) + Box().n - 1; }
EOF
profcc -O2 -fno-builtin -x c own.cpp -c
profc++ -O2 -fno-builtin main.cpp box.cpp own.o -o main
./main
expect "$(of_function main '[.uncounted_calls, .cost - .instructions]')" '[null,0]'
