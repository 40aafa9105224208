# shellcheck shell=bash
# Sourced by the tests of other processors and C libraries.

# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "${BASH_SOURCE[0]}")/../runtime/runtime.bash"

# From here on, profcc compiles for $platform; see test/platforms/compile.
platform=aarch64
profcc() { "$ROOT/test/platforms/compile" "$platform" "$PROFCC_BUILD/bin/profcc" "$@"; }

# check_cases FLAGS NAME...
check_cases() {
  local names=("${@:2}")
  "$ROOT/test/cases/check" "$PROFCC_BUILD/bin" --platform "$platform" --flags="$1" "${names[@]/#/$ROOT/test/cases/}"
}
