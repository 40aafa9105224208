# shellcheck shell=bash
# Sourced by the tests that read, record or reset the profile of a running program.

# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "${BASH_SOURCE[0]}")/../runtime/runtime.bash"

# build_server FLAGS...: a program that reads numbers, and takes that many steps for each.
build_server() {
  build server "$@" <<'END'
int main(void) {
  for (int n; scanf("%d", &n) == 1; puts("done"), fflush(stdout)) work(n);
}
END
}

# start_server: runs ./server as $SERVER. `./ask N` then sends it a number and awaits the answer.
start_server() {
  rm -f requests answers
  mkfifo requests answers
  ./server <requests >answers &
  SERVER=$!
  exec 3>requests 4<answers
  cat >ask <<'END'
#!/bin/sh
echo "$1" >&3 && read -r _ <&4
END
  chmod +x ask
  ./ask 0
}

stop_server() {
  exec 3>&- 4<&-
  wait "$SERVER"
}

# refuses STATUS TEXT ARGUMENTS...: profread fails, and says TEXT.
refuses() {
  expect_status "$1" profread "${@:3}" 2>said
  contains said "$2"
}
