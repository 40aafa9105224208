#!/bin/bash
# The missed lines of a file keep to the width, unless all are asked for.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

{
  echo 'int main(int n, char **v) {'
  for _ in {1..30}; do printf '  if (n > 1)\n    n++;\n'; done
  echo '}'
} >main.c
run_program profcc main.c
profread coverage --width=40 >list
has_row list 'main.c: 3, 5, 7, 9, 11, 13 and 24 more'
profread coverage --top=0 >list
has_row list "main.c: $(seq -s ', ' 3 2 61)"
