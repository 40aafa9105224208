# shellcheck shell=bash
# Sourced by the tests of what is reported about the source.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "${BASH_SOURCE[0]}")/../setup.bash"

# counts_as_stated FILE [OPTION...] <SOURCE: the program must count just what its
# comments state, with and without optimisation, and with flags. test/cases/check
# explains the comments.
counts_as_stated() {
  local compiler=CC
  [[ $1 == *.c ]] || compiler=CXX
  mkdir case
  cat >"case/$1"
  jq -n --arg build "\$$compiler \$OPT -w $* -o program" \
    '{build: [$build], run: ["./program"], functions: {}, complete: true}' >case/case.json
  "$ROOT/test/cases/check" "$PROFCC_BUILD/bin" case \
    --flags=-O0 --flags='-O2 -g' --flags='-O1 --prof-counters=covered'
}

# query FILTER [PROFREAD ARGUMENTS...]
query() {
  profread --json "${@:2}" | jq -c "$1"
}
