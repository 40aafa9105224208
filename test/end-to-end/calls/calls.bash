# shellcheck shell=bash
# Sourced by the tests of call targets, in place of setup.bash.

# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "${BASH_SOURCE[0]}")/../reader/reader.bash"

# targets FUNCTION [PROFREAD ARGUMENTS...]: where its indirect calls went, as in
# "a=3 b>=2 other=1", by line and then by name.
targets() {
  profread callers "$@" --json | jq -r '[.functions[0].callees | sort_by(.line, .name // "~")[] | select(.indirect) |
    "\(.display // "other")\(if .lower_bound then ">=" else "=" end)\(.count)"] | join(" ")'
}

# Writes pick.c. `./pick ab` calls a and then b, both from one site in dispatch.
write_pick() {
  cat >pick.c <<'END'
volatile int sink;
static void a(void) { sink += 1; }
static void b(void) { sink += 2; }
static void c(void) { sink += 3; }
void (*table[])(void) = {a, b, c};
void dispatch(const char *letters) {
  for (; *letters; letters++) table[*letters - 'a']();
}
int main(int argc, char **argv) { dispatch(argv[1]); }
END
}
