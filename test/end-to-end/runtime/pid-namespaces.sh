#!/bin/bash
# Runs in containers of their own add up, and do not grow the profile, even if they are killed.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

skip_if no-pid-namespaces
build prog <<<'int main(int count, char **arguments) { work(1); if (count > 1) _exit(0); }'
unshare -rpif ./prog
unshare -rpif ./prog 1
unshare -rpif ./prog
size=$(size_of llvmprof.out)
for _ in {1..20}; do
  unshare -rpif ./prog 1
  unshare -rpif ./prog
done
expect "$(entries step) $(size_of llvmprof.out)" "43 $size"
# Only the latest live files are kept, for copies of the profile.
(($(find .llvmprof.out.live -type f | wc -l) <= 9))
