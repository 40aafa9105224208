#!/bin/bash
# System headers count only when they are asked for.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

mkdir library
printf 'static inline int half(int n) {\n  if (n)\n    return n / 2;\n  return 0;\n}\n' >library/half.h
printf '#include <half.h>\nint main(void) { return half(0); }\n' >main.c
run_program profcc -isystem library main.c
profread coverage --fail-under=100 >page
profread --fail-under=100 >page
expect "$(missed) $(missed --file="$PWD")" 'main.c: main.c:'
expect "$(missed --system)" 'half.h:3 main.c:'
expect "$(missed --file=library --file=main.c)" 'half.h:3 main.c:'
expect "$(profread export --format=lcov | grep -c ^SF:)" 1
