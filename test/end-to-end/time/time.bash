# shellcheck shell=bash
# Sourced by the tests of sampling. Samples vary, so these tests ask where time
# went and allow wide margins, which a busy machine does not exceed.

# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "${BASH_SOURCE[0]}")/../setup.bash"
HERE=$ROOT/test/end-to-end/time

# refusing CALL COMMAND...: runs a command for which that system call fails.
refusing() {
  [[ -x refuse-$1 ]] || "$CLANG" "-DREFUSED=SYS_$1" "$HERE/refuse-call.c" -o "refuse-$1"
  "./refuse-$1" "${@:2}"
}

# holds FILTER PROFREAD ARGUMENTS...: fails unless jq finds the filter true of the JSON.
holds() {
  profread --json "${@:2}" >answer.json
  jq -e "def named(n): .functions[] | select(.name == n); $1" answer.json >/dev/null ||
    fail "'$1' is not true of:"$'\n'"$(head -c 3000 answer.json)"
}

# Builds ./spin SECONDS [SIGNAL], which uses that much CPU time in `spin` and
# then sends the signal to its process group.
build_spin() {
  cat >spin.c <<'END'
#include <signal.h>
#include <stdlib.h>
#include <time.h>
static volatile long sink;
__attribute__((noinline)) static void spin(void) {
  for (int i = 0; i < 1000000; i++) sink += i;
}
int main(int argc, char **argv) {
  while (clock() < atof(argv[1]) * CLOCKS_PER_SEC) spin();
  return argc > 2 ? kill(0, atoi(argv[2])) : 0;
}
END
  profcc -O2 spin.c -o spin
}
