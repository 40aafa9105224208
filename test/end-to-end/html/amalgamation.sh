#!/bin/bash
# A file that only a #line directive names is taken out of the one that holds it.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

cat > whole.c << 'END'
#line 1 "first.c"
int first(void) { return 1; }
#line 3 "parts/second.c"
int second(void) { return -1; }
END
printf '#include "whole.c"\nint main(void) { return first() + second(); }\n' > main.c
profcc main.c -o program
./program

profread html -o report 2> warnings
is_empty warnings
expect "$(sed -n '/<code>/,/<\/code>/p' report/source/second_c-*.html | sed -n 3p)" \
  'int second(void) { return -1; }'
lacks report/source/first_c-*.html 'return -1'
