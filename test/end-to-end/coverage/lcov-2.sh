#!/bin/bash
# genhtml from lcov 2, which checks that counts are consistent, takes the export and shows our totals.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

skip_if no-lcov-2
run_awkward_for_lcov
profread export --format=lcov -o ours.info
for options in --mcdc-coverage '--mcdc-coverage --demangle-cpp'; do
  read -ra options <<<"$options"
  genhtml_takes ours.info env "PERL5LIB=$LCOV_2/usr/share/perl5" "$LCOV_2/usr/bin/genhtml" "${options[@]}"
  genhtml_counts lines
  genhtml_counts functions 1
  genhtml_counts branches 1
  contains summary '(1 of 4 MC/DCs)'
done

# The first and last lines of main.cpp's functions, and then of point.h's.
expect "$(sed -n 's/^FN:\([0-9]*,[0-9]*\),.*/\1/p' ours.info | uniq | xargs)" '3,3 4,4 5,5 6,6 7,15 8,9 3,3 5,5'
# Line 14 ran, but leave() exited before its branch.
expect "$(grep '^BRDA:1[45],' ours.info)" $'BRDA:14,0,0,-\nBRDA:14,0,1,-\nBRDA:14,1,(no branch was reached),1'
