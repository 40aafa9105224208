#!/bin/bash
# The report tells a running process from one that was killed and one that exited.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/../runtime/runtime.bash"

build prog <<<'int main(void) { work(5); puts("ready"); fflush(stdout); getchar(); work(1); }'
begin() {
  coproc RUN { exec ./prog; }
  read -r <&"${RUN[0]}"
}
begin
expect "$(entries step) $(note_kinds llvmprof.out)" "5 running"
echo >&"${RUN[1]}"
wait
expect "$(entries step) $(note_kinds llvmprof.out)" "6 "

begin
kill -KILL $!
wait
expect "$(entries step) $(note_kinds llvmprof.out)" "11 unfinished"
