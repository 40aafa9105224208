#!/bin/bash
# flamegraph.pl draws the folded stacks, which add up to the whole.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/exports/programs.bash
. "$ROOT/test/end-to-end/exports/programs.bash"

run_callers
profread export --format=folded --by=work -o stacks 2> notes
expect "$(wc -c < notes)" 0
expect "$(cut -d' ' -f1 stacks | xargs)" \
  'main main;often main;often;leaf main;seldom main;seldom;leaf main;even main;even;odd'

perl /usr/share/perl5/Devel/NYTProf/flamegraph.pl stacks > flame.svg 2> complaints
is_empty complaints
tr -d , < flame.svg > plain.svg
contains plain.svg "main ($(total work) samples 100.00%)"
contains plain.svg "leaf ($(($(total work --function=leaf) / 4)) samples"
