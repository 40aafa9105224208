# shellcheck shell=bash
# Sourced by the tests of cost, in place of setup.bash.

# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "${BASH_SOURCE[0]}")/../reader/reader.bash"

# of_function NAME JQ_FILTER [PROFREAD ARGUMENTS...]
of_function() {
  query ".functions[] | select(.name == \"$1\") | $2" "${@:3}"
}

# run_both FILE OPTIONS...: builds FILE and runs it, and runs
# clang's build of it under callgrind.
run_both() {
  profcc "$@" -o counted
  ./counted
  "$CLANG" "$@" -o plain
  valgrind -q --tool=callgrind --callgrind-out-file=dump ./plain
  callgrind_annotate --threshold=100 dump >truth
}

# agrees_with_callgrind PERCENT FUNCTION...: their instructions differ from
# callgrind's by no more. Only padding, and a few tests around loops and
# switches, are guessed. Without those PERCENT is 0.
agrees_with_callgrind() {
  local name ours theirs
  for name in "${@:2}"; do
    ours=$(of_function "$name" .instructions --fold-inlined)
    theirs=$(grep -F ":$name [" truth | awk '{ gsub(",", ""); print $1 }')
    (((ours > theirs ? ours - theirs : theirs - ours) * 100 <= theirs * $1)) ||
      fail "$name has $ours instructions, and callgrind counts $theirs"
  done
}
