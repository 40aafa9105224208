#!/bin/bash
# A path that cannot be used draws one warning from all images, threads and children.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build libpart.so -shared -fPIC <<<'void part(void) { work(1); }'
build prog ./libpart.so <<'END'
void part(void);
static void *run(void *unused) { part(); work(1); return unused; }
int main(void) { fork(); pthread_t thread; pthread_create(&thread, 0, run, 0); pthread_join(thread, 0); wait(0); }
END
mkfifo pipe
warns_once "no such file or directory" ./prog -llvmprof-output no/such
warns_once "is a directory" ./prog -llvmprof-output .
warns_once "not a regular file" ./prog -llvmprof-output pipe
warns_once "the path is too long" ./prog -llvmprof-output "$(printf 'x%.0s' {1..5000})"

# Nor does the warning kill a program whose standard error is a closed pipe.
exec 3> >(true)
wait $!
./prog -llvmprof-output . 2>&3
