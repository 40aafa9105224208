#!/bin/bash
# The list of runs keeps what cannot be a secret, and hides the rest.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build_simple prog
touch input.txt
kept() {
  rm -f llvmprof.out
  ./prog "$@" >/dev/null
  lacks llvmprof.out hunter
  profread --json | jq -r '.executions[0].argv[1:] | join(" ")'
}
expect "$(kept --size=3 -j 8 -j16 1000000 4096 0.25 64M input.txt --in=input.txt - --dry-run)" \
  "--size=3 -j 8 -j16 1000000 4096 0.25 64M input.txt --in=input.txt - --dry-run"
expect "$(kept hunter -phunter --new=hunter DB=hunter sql://a:hunter@b 482913 --hunter2)" \
  "*** -p*** --new=*** *** *** *** ***"
expect "$(kept --pin 123 --api-key=7 --password --hunter -token input.txt)" \
  "--pin *** --api-key=*** --password *** -t*** ***"
expect "$(kept --PIN 123 --Password 4096)" "*** *** *** ***"

rm llvmprof.out
LLVMPROF_ARGUMENTS=all ./prog hunter >/dev/null
profread >report
contains report "./prog hunter"
profread html -o pages
for format in callgrind pprof; do profread export --format=$format -o pages/$format; done
expect_status 1 zgrep -l hunter pages/callgrind pages/pprof pages/*.html
profread export --format=callgrind --show-arguments >asked
contains asked "cmd: ./prog hunter"
