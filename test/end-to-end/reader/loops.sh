#!/bin/bash
# loops gives entries, iterations, average trips and depth.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

cat >main.c <<'EOF'
volatile int sink;
int main(void) {
  for (int row = 0; row < 8; row++)
    for (int column = 0; column < row; column++)
      sink++;
  while (sink < 0)
    do sink++; while (sink % 2);
}
EOF
profcc -O2 main.c -o program
./program
rows='[.loops[] | [.line, .entries, .iterations, .average_trips, .depth]]'
expect "$(query "$rows" loops)" '[[4,8,28,3.5,2],[3,1,8,8,1],[6,1,0,0,1]]'
expect "$(query "$rows" loops --never-ran)" '[[7,0,0,null,2]]'
profread loops --sort=trips --top=1 >list
grep -qE '^ +1 +8 +8.0 +1 +[0-9.]+%  main +main.c:3$' list

# Two loops on one line are told apart by their columns.
echo 'int main(int n, char **v) { while (n < 3) n++; while (n < 9) n++; }' >line.c
rm llvmprof.out
profcc line.c -o program
./program
expect "$(query '[.loops[] | [.column, .iterations]]' loops)" '[[48,6],[29,2]]'
profread loops >list
grep -qE '^ +1 +2 .* line.c:1:29$' list
