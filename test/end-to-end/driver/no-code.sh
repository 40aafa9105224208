#!/bin/bash
# Steps that generate no code give clang's output.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

echo '#include <stdio.h>' >>work.c
for step in -E -M -MM -fsyntax-only; do
  like_clang "$step" -Werror work.c
done
like_clang -E -P work.c main.c
like_clang -E -m32 main.c
like_clang -c -MD -MP -MF - work.c
