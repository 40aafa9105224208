#!/bin/bash
# A reset that is killed while it writes has not happened.
# shellcheck source=test/end-to-end/live/live.bash
. "$(dirname "$0")/live.bash"

build_simple prog
cat >killer.c <<'END'
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>
// Writes half of the bytes, and dies.
ssize_t pwrite(int file, const void *bytes, size_t size, off_t offset) {
  syscall(SYS_pwrite64, file, bytes, size / 2, offset);
  return raise(SIGKILL);
}
END
"$CLANG" -shared -fPIC killer.c -o killer.so
# The first two rounds write new baselines, and the others overwrite old ones.
for _ in 1 2 3 4; do
  ./prog
  expect_status 137 env LD_PRELOAD=./killer.so profread reset
  expect "$(entries step)" 5
  profread reset
  expect "$(entries step)" 0
done
