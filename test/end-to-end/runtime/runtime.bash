# shellcheck shell=bash
# Sourced by the tests of the runtime and of profile files.

# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "${BASH_SOURCE[0]}")/../setup.bash"

# build OUTPUT FLAGS... <BODY: compiles C that may call work(N), which enters
# step() N times, and any of the usual headers' functions.
build() {
  {
    echo '#define _GNU_SOURCE'
    printf '#include <%s.h>\n' dlfcn errno fcntl pthread signal spawn stdio stdlib \
      string sys/resource sys/wait unistd
    echo 'static _Thread_local volatile long sink;'
    echo '__attribute__((noinline)) static void step(void) { sink++; }'
    echo '__attribute__((unused)) static void work(int n) { while (n--) step(); }'
    cat
  } >"$1.c"
  profcc -O2 -pthread "$1.c" "${@:2}" -o "$1"
}

# build_simple OUTPUT FLAGS...: a program that takes 5 steps and prints its arguments.
build_simple() {
  build "$@" <<'END'
int main(int count, char **arguments) {
  work(5);
  for (int i = 0; i < count; i++) printf("%s%c", arguments[i], i + 1 < count ? ' ' : '\n');
}
END
}

# note_kinds PROFILE: the kinds of the report's notes, joined by spaces.
note_kinds() {
  profread --json "$1" | jq -r '[.notes[].kind] | join(" ")'
}

size_of() {
  stat -c %s "$1"
}

# warns_once CAUSE COMMAND...: the command succeeds with one line of warning.
warns_once() {
  local said
  said=$("${@:2}" 2>&1 >/dev/null) || fail "'${*:2}' failed: $said"
  [[ $said == "profcc: warning: "*": $1" && $said != *$'\n'* ]] || fail "it said '$said'"
}

build_crowd() {
  profcc -O2 -pthread "$ROOT/test/end-to-end/runtime/crowd.c" -o crowd
}

# The banks in the one live file of llvmprof.out. They start at a block, with the record kind 5.
live_banks() {
  od -v -An -tu8 -w4096 .llvmprof.out.live/profcc-* | awk '$1 == 5' | wc -l
}

# build_server OUTPUT FLAGS...: a program that takes as many steps as each line of its input says.
build_server() {
  build "$@" <<'END'
int main(void) {
  for (int steps; scanf("%d", &steps) == 1; puts("done"), fflush(stdout)) work(steps);
}
END
}

# start COMMAND..., serve STEPS, then stop or crash: drive such a program.
start() {
  rm -f requests replies
  mkfifo requests replies
  "$@" <requests >replies &
  SERVER=$!
  exec 8>requests 9<replies
}
serve() {
  echo "$1" >&8
  read -r _ <&9
}
stop() {
  exec 8>&-
  wait "$SERVER"
}
crash() {
  kill -KILL "$SERVER"
  expect_status 137 wait "$SERVER" 2>/dev/null
}

# in_mount_namespace "$@": runs the test again where it may mount file systems.
in_mount_namespace() {
  [[ ${1:-} != inside ]] || return 0
  skip_if no-mount-namespaces
  cd "$OLDPWD"
  unshare -rm bash "$0" inside
  exit
}
