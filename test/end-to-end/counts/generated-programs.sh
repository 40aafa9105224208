#!/bin/bash
# On programs from csmith, every mode agrees with every-edge at every level.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

"$ROOT/test/differential/compare" "$PROFCC_BUILD/bin" --seeds 1 15
