#!/bin/bash
# The comments of lcov and gcovr leave lines and branches out of coverage, and out of nothing else.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

cat >main.c <<'END'
#include <stdlib.h>
int debug(int n) { // GCOVR_EXCL_FUNCTION
  return n ? 1 : 2;
}
int main(int n, char **v) {
  if (n > 5) // LCOV_EXCL_BR_LINE
    abort(); // LCOV_EXCL_LINE
  // GCOVR_EXCL_START
  if (n > 6)
    abort();
  n++; // GCOVR_EXCL_STOP
  /* GCOV_EXCL_BR_START */
  n = n > 7 ? abs(n) : 0;
  /* GCOV_EXCL_BR_STOP */
  return n; // NOT_LCOV_EXCL_LINE
}
END
run_program profcc main.c
# Lines 5, 6, 11, 13 and 15 are left.
expect "$(figure lines) $(figure functions) $(figure branches)" '5/5 1/1 0/0'
expect "$(query .excluded_lines coverage)" 5
expect "$(missed --ignore-exclusions)" main.c:2-3,7,10
expect "$(line_count main.c 9)" 1
expect "$(profread export --format=lcov | grep -c '^DA:')" 5

# The same in a file as Windows saves it, with a comment in Latin-1.
sed -i -e '1s/^/\xef\xbb\xbf/' -e 's|// LCOV|// caf\xe9 LCOV|' -e 's/$/\r/' main.c
run_program profcc main.c
expect "$(figure lines) $(figure branches) $(note_kinds)" '5/5 0/0 old-builds'

# A comment above its function, and not on its line, excludes nothing.
rm llvmprof.out
printf '// GCOVR_EXCL_FUNCTION\nint main(void) { return 0; }\n' >main.c
run_program profcc main.c
expect "$(figure functions) $(note_kinds)" '1/1 exclusion-ignored'
