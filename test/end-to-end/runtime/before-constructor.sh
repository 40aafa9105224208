#!/bin/bash
# Code that a library calls before the program has started finds the right profile.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

echo 'void early(void); __attribute__((constructor)) static void start(void) { early(); }' >lib.c
build prog -c <<'END'
void early(void) { work(3); if (getenv("LEAVE")) _exit(0); }
int main(void) { work(10); }
END
for compiler in "$CLANG" profcc; do
  $compiler -shared -fPIC lib.c -o libearly.so
  profcc prog -Wl,--no-as-needed ./libearly.so --prof-output=default
  rm -f default named argued
  ./a.out
  LEAVE=1 LLVMPROF_OUTPUT=named ./a.out
  ./a.out -llvmprof-output argued
  expect "$(entries step default) $(entries step named) $(entries step argued)" "13 3 13"
  expect "$(profread --json default | jq -c '[.executions[].runs]')" "[1]"
done
[[ ! -e llvmprof.out ]]
