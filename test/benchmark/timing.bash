# shellcheck shell=bash
# What the benchmarks of profread share.

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# measure COMMAND...: prints the seconds, CPU seconds and peak MB of its quickest
# run, of $ROUNDS or three. It fails if the command does.
measure() {
  local round start end
  for ((round = 0; round < ${ROUNDS:-3}; round++)); do
    start=$EPOCHREALTIME
    command time -f '%U %S %M' -o "$scratch/time" "$@" >/dev/null 2>"$scratch/errors" ||
      { cat "$scratch/errors" >&2; return 1; }
    end=$EPOCHREALTIME
    echo "$start $end $(<"$scratch/time")"
  done >"$scratch/rounds"
  awk '{ printf "%.3f %.2f %.0f\n", $2 - $1, $3 + $4, $5 * 1024 / 1e6 }' "$scratch/rounds" |
    sort -n | sed -n 1p
}

# row CELL...: prints a row of a table.
row() {
  printf '| %s ' "$@"
  echo '|'
}
