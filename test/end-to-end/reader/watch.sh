#!/bin/bash
# watch shows the rates of a running program, and never writes to the profile.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

cat >main.c <<'EOF'
#include <stdio.h>
int step(int c) { return c; }
int main(void) {
  for (int c; (c = getchar()) != EOF; fflush(stdout)) putchar(step(c));
}
EOF
profcc main.c -o program
coproc PROGRAM { ./program; }
pid=$! input=${PROGRAM[1]} output=${PROGRAM[0]}
steps() { echo "$1" >&"$input"; read -r <&"$output"; }
steps 1234
exec {frames}< <(profread watch --json --interval=0.05 --function=step)
read -r frame <&"$frames"
expect "$(jq -c '[.running, (.functions[] | .entries, .entries_per_second)]' <<<"$frame")" '[true,5,0]'
steps 123456
# A reading may fall between two steps, so the rates are summed until all are seen.
while [[ $frame != *'"entries":12,'* ]]; do read -r frame <&"$frames"; echo "$frame"; done >seen
expect "$(jq -s 'map(.seconds * .functions[0].entries_per_second) | add | round' seen)" 7
exec {frames}<&- {input}>&-
wait "$pid"
before=$(stat -c %y llvmprof.out && cksum llvmprof.out)
profread watch --count=2 --interval=0.01 >frames
expect "$(grep -c 'No process is running' frames)" 2
expect "$(stat -c %y llvmprof.out && cksum llvmprof.out)" "$before"
