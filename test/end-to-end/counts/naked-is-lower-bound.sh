#!/bin/bash
# A naked function cannot be counted, and the report says so.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

cat >naked.c <<'EOF'
__attribute__((naked)) int seven(void) { __asm__("mov $7, %eax; ret"); }
int main(void) { return seven() - 7; }
EOF
profcc -O2 naked.c -o naked
./naked
expect "$(profread --json | jq -c '[.functions[] | select(.lower_bound).name]')" '["seven"]'
