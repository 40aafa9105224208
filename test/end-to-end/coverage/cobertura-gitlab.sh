#!/bin/bash
# Cobertura names files from the top of the checkout, as GitLab needs, also beside system headers.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

mkdir -p system project/src project/build
echo 'static inline int zero(void) { return 0; }' >system/zero.h
printf '#include <zero.h>\nint main(void) { return zero(); }\n' >project/src/main.c
cd project/build
run_program profcc -isystem "$SCRATCH/system" ../src/main.c
names() {
  profread export --format=cobertura --system | xmllint --xpath '//source/text() | //class/@filename' - | xargs
}
expect "$(names)" "$SCRATCH/project/src filename=main.c filename=$SCRATCH/system/zero.h"
git init --quiet ..
expect "$(names)" "$SCRATCH/project filename=src/main.c filename=$SCRATCH/system/zero.h"
