# shellcheck shell=bash
# Sourced by the tests of profread, in place of setup.bash.

# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "${BASH_SOURCE[0]}")/../setup.bash"

# has_row FILE CELLS: a line of FILE is CELLS, however they are spaced.
has_row() {
  tr -s ' ' <"$1" | sed 's/^ //' >squeezed
  grep -qxF -- "$2" squeezed || fail "$1 lacks the row '$2':"$'\n'"$(head -c 4000 "$1")"
}

# query JQ_FILTER PROFREAD_ARGUMENTS...
query() {
  profread "${@:2}" --json | jq -c "$1"
}

# refuses STATUS TEXT PROFREAD_ARGUMENTS...: one line on standard error, with TEXT.
refuses() {
  expect_status "$1" profread "${@:3}" >output 2>errors
  contains errors "$2"
  expect "$(wc -l <errors)" 1
}

# on_terminal COLUMNS COMMAND: what the shell command prints on a terminal.
on_terminal() {
  TERM=xterm script -qec "stty cols $1 rows 24; $2" /dev/null </dev/null | tr -d '\r'
}

# Writes tally.c, whose counts are plain to see: with the argument N, tally is
# entered 3 times and odd 3N times.
write_tally() {
  cat >tally.c <<'EOF'
#include <stdlib.h>
static int odd(int n) { return n % 2; }
int unused(void) { return 7; }
int tally(int limit) {
  int sum = 0;
  for (int i = 0; i < limit; i++)
    if (odd(i))
      sum++;
  return sum;
}
int main(int argc, char **argv) {
  int sum = 0;
  for (int round = 0; round < 3; round++)
    sum += tally(atoi(argv[1]));
  return sum < 0;
}
EOF
}

# profile_tally [PROFCC ARGUMENTS...]: builds it, and runs it with 10.
profile_tally() {
  write_tally
  profcc "$@" tally.c -o tally
  ./tally 10
}
