#!/bin/bash
# callers counts each call site, inlined or not, and names the entries that are left.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

cat >main.c <<'EOF'
volatile int sink;
static void leaf(void) { sink++; }
static void (*volatile pointer)(void) = leaf;
static void twig(void) { leaf(); }
int main(void) {
  for (int i = 0; i < 5; i++) twig();
  leaf();
  for (int i = 0; i < 3; i++) pointer();
}
EOF
profcc -O2 main.c -o program
./program
profread callers leaf --by=work >list
has_row list '5 20 14.6% twig main.c:4'
has_row list '1 4 2.9% main main.c:7'
has_row list '3 12 8.8% [indirect or from outside]'
expect "$(query '.functions[] | [.entries, .indirect_or_outside, [.callees | sort_by(.line)[] | [.name, .line, .count]]]' callers main)" \
  '[1,1,[["twig",6,5],["leaf",7,1],[null,8,3]]]'
expect "$(query '[.functions[].callers[].name]' callers leaf --function=main)" '["main"]'
expect "$(query '.functions[] | [.callers_total, .callers[].name]' callers leaf --top=1)" '[2,"twig"]'
