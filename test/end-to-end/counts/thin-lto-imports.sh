#!/bin/bash
# ThinLTO still inlines across files, and the counts stay exact.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

echo 'int twice(int x) { return x > 5 ? 2 * x : 0; }' >twice.c
cat >main.c <<'EOF'
int twice(int);
int main(void) {
  int sum = 0;
  for (int i = 0; i < 8; i++)
    sum += twice(i);
  return sum != 26;
}
EOF
profcc -O2 -flto=thin -c main.c twice.c
profcc -O2 -flto=thin -fuse-ld=lld -Wl,--gc-sections -Rpass=inline main.o twice.o -o prog >remarks 2>&1
contains remarks "'twice' inlined into 'main'"
./prog
expect "$(entries twice) $(line_count main.c 4)" "8 9"
