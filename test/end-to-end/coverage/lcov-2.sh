#!/bin/bash
# genhtml from lcov 2, which checks that counts are consistent, takes the export and shows our totals.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

skip_if no-lcov-2
run_awkward_for_lcov
genhtml_agrees env "PERL5LIB=$LCOV_2/usr/share/perl5" "$LCOV_2/usr/bin/genhtml"
