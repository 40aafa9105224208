#!/bin/bash
# On real code, every mode agrees with every-edge.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

"$ROOT/test/differential/compare" "$PROFCC_BUILD/bin" --level=-O2 \
  "$ROOT"/test/benchmark/workloads/{codec.c,containers.cpp,contention.c,numeric.c}
