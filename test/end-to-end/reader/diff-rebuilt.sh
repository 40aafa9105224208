#!/bin/bash
# diff follows functions and lines through an edit and a move to another folder.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

profile_tally -O0
mkdir moved
sed -e '1i // Every line moves down.' -e 's/unused/spare/' -e '/^int tally/a\  spare();' tally.c >moved/tally.c
profcc moved/tally.c -o edited
LLVMPROF_OUTPUT=new.out ./edited 10
expect "$(query '[.functions[] | [.name, .status, .entries.change]]' diff llvmprof.out new.out --sort=entries)" \
  '[["spare","new",3],["tally","changed",0],["unused","removed",0]]'
expect "$(query '[.lines[] | [.line, .status, .count.new]] | sort' diff llvmprof.out new.out)" \
  '[[4,"new",3],[6,"new",3]]'

# A new condition renames the block of the lines below it, which stay themselves.
cat >loop.c <<'EOF'
int v;
void step(void) {}
int main(void) {
  for (int i = 0; i < 1000; i++) {
    v += 1;
    step();
  }
}
EOF
profcc loop.c -o loop
LLVMPROF_OUTPUT=before.out ./loop
sed -i '/for (/a\    if (i < 0)\n      v = 0;' loop.c
profcc loop.c -o loop
LLVMPROF_OUTPUT=after.out ./loop
expect "$(query '[.lines[] | [.line, .status, .count.new]] | sort' diff before.out after.out)" '[[5,"new",1000]]'
