# shellcheck shell=bash
# Sourced by the driver's tests. It leaves a small program in the scratch folder:
# main.c calls work() of work.c seven times.

# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "${BASH_SOURCE[0]}")/../setup.bash"

cat >work.c <<'EOF'
int work(int n) {
  if (n % 2)
    return 3 * n;
  return n;
}
EOF
cat >main.c <<'EOF'
int work(int);
int main(void) {
  int sum = 0;
  for (int i = 0; i < 7; i++)
    sum += work(i);
  return sum != 39;
}
EOF

# counts_work PROGRAM: a fresh run of it counts work() exactly.
counts_work() {
  rm -f llvmprof.out
  "$@"
  expect "$(entries work) $(line_count work.c 3)" "7 3"
}

# counted: the names of the functions in the profile, sorted, on one line.
counted() {
  profread --json | jq -r '[.functions[].name] | sort | join(" ")'
}

# refuses TEXT COMMAND...: it fails and says TEXT.
refuses() {
  expect_status 1 "${@:2}" 2>refusal
  contains refusal "$1"
}

# like_clang ARGUMENTS...: both compilers print the same, but for their own names
# and profcc's line markers in preprocessed text, and end with the same status.
like_clang() {
  local compiler status
  for compiler in "$CLANG" profcc; do
    status=0
    "$compiler" "$@" >"$compiler.out" 2>"$compiler.err" </dev/null || status=$?
    echo "status $status" >>"$compiler.out"
    sed -Ei "s/^($compiler|clang):/compiler:/" "$compiler.err"
  done
  sed -i '/^# 1 "<profcc /d; /^# 1 ".*depends-on-folder.txt"/d' profcc.out
  sed -i '$!N; /^\(# 1 ".*"\)\n\1$/!P; D' profcc.out
  if ! diff "$CLANG.out" profcc.out || ! diff "$CLANG.err" profcc.err; then
    fail "profcc and clang differ on '$*'"
  fi
}
