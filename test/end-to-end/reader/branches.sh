#!/bin/bash
# branches shows which way conditions and switches went, but no exception edges.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

cat >main.cpp <<'EOF'
volatile int sink;
void (*volatile step)() = [] { sink = 1; };
int main() {
  for (int i = 0; i < 100; i++) {
    if (i % 2) sink = 2;
    switch (i % 10) { case 0: case 1: sink = 3; break; case 2: sink = 4; }
    try { step(); } catch (int) { sink = 5; }
  }
  for (int i = 0; i < 1; i++) sink = 6;
}
EOF
profc++ main.cpp -o program
./program
expect "$(query '[.branches[] | [.line, .count, (.arms[] | .label, .count)]]' branches --top=3)" \
  '[[4,101,"true",100,"false",1],[5,100,"true",50,"false",50],[6,100,"case 0",10,"case 1",10,"case 2",10,"default",70]]'
expect "$(query '[.branches[].line]' branches --sort=balance)" '[5,9,6,4]'
expect "$(query '[.branches[].line]' branches --sort=balance --min-count=3)" '[5,6,4]'
expect "$(query .total branches --never-ran)" 0
profread branches >list
has_row list '100 case 0 10 10.0% i % 10 main main.cpp:6:5'
has_row list 'default 70 70.0%'
