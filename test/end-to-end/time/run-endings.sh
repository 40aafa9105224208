#!/bin/bash
# profread run ends as its command does, passes signals on, and changes nothing that it inherits.
# shellcheck source=test/end-to-end/time/time.bash
. "$(dirname "$0")/time.bash"

expect_status 7 profread run -- sh -c 'exit 7'
python3 -c 'import subprocess as s; assert s.run(["profread", "run", "--", "sh", "-c", "kill -SEGV $$"]).returncode == -11'
expect_status 127 profread run -- ./missing 2>errors
contains errors './missing: No such file'
expect_status 2 profread run 2>/dev/null
expect "$(echo in | profread run -- cat)" in

inherited='grep "^Sig[BI]" /proc/self/status; ulimit -n; ls /proc/self/fd'
expect "$(profread run -- sh -c "$inherited")" "$(sh -c "$inherited")"
expect "$(trap '' PIPE && profread run -- sh -c "$inherited")" "$(trap '' PIPE && sh -c "$inherited")"

mkfifo ready
profread run -- sh -c 'trap "exit 3" TERM; echo >ready; while sleep 0.05; do :; done' &
read -r <ready
kill $!
expect_status 3 wait $!
[[ ! -e llvmprof.out ]]
