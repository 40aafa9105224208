# shellcheck shell=bash
# Sourced by the tests of MC/DC, in place of setup.bash.

# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "${BASH_SOURCE[0]}")/coverage.bash"

# decisions FILTER [PROFREAD ARGUMENTS...]: a line for each decision, which starts with its own.
decisions() {
  profread decisions --json "${@:2}" | jq -r ".decisions[] | [.line, $1] | join(\" \")"
}

# shellcheck disable=SC2120 # The arguments are optional.
# vectors [PROFREAD ARGUMENTS...]: as in "3 FF-:1 T-T:2".
vectors() {
  decisions '(.vectors[] | "\(.values):\(.count)")' "$@"
}

# shellcheck disable=SC2120 # Likewise.
# Writes and runs rule.c. It shows a, b and c by unique cause, and d only by masking.
run_rule() {
  cat >rule.c <<'END'
int rule(int a, int b, int c, int d) {
  return (a || b) &&
         (c || d);
}
int main(void) { return rule(0, 0, 0, 0) + rule(1, 0, 1, 0) + rule(1, 0, 0, 0) + rule(0, 1, 0, 1) - 2; }
END
  run_program profcc "$@" rule.c
}
