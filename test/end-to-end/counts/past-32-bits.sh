#!/bin/bash
# A loop's test is counted 2^32 + 1 times, in a block that has its name.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

cat >long.c <<'EOF'
int main(int argc, char **argv) {
  unsigned long odd = 0;
  for (unsigned long i = 0; i < 4294967296; i++)
    if (argc)
      odd++;
  return odd != 4294967296;
}
EOF
profcc -O2 long.c -o long
./long
expect "$(profread --json | jq '.functions[0].blocks[] | select(.name == "for.cond").count')" 4294967297
expect "$(line_count long.c 5)" 4294967296
