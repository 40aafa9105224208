#!/bin/bash
# Whatever is done to the profile of a running program, it lives, and its counts reach the path.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build_server prog
echo 1000 | ./prog -llvmprof-output other >/dev/null
remove() { rm llvmprof.out; }
empty() { : >llvmprof.out; }
rotate() { mv llvmprof.out rotated; }
copy_over() { cp other llvmprof.out; }
merge_in() { profread merge -o llvmprof.out llvmprof.out other; }
merge_over() { profread merge -o llvmprof.out other; }

# An earlier run took 100 steps. This one takes 10 before the deed and 1 after it.
for pair in remove:11 empty:11 rotate:11 copy_over:1011 merge_in:1111 merge_over:1011; do
  for ending in stop crash; do
    rm -f llvmprof.out
    echo 100 | ./prog >/dev/null
    start ./prog
    serve 10
    "${pair%:*}"
    sleep 0.02 # A file's times advance in ticks of some milliseconds.
    serve 1
    expect "$pair $(entries step)" "$pair ${pair#*:}"
    $ending
    expect "$pair $ending $(entries step)" "$pair $ending ${pair#*:}"
    # The next run takes the killed one in.
    echo 20000 | ./prog >/dev/null
    rm -rf .llvmprof.out.live
    expect "$pair $ending $(entries step)" "$pair $ending $((20000 + ${pair#*:}))"
  done
done
# The rotated file has the earlier run, and says that it lacks the other.
expect "$(entries step rotated) $(note_kinds rotated)" "100 missing-runs"

start ./prog
serve 5
rm -r llvmprof.out .llvmprof.out.live
serve 2
stop
expect "$(entries step)" 7
