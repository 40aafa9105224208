#!/bin/bash
# The pages of a covered profile say what ran, and show no count or work.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/exports/programs.bash
. "$ROOT/test/end-to-end/exports/programs.bash"
# shellcheck source=test/end-to-end/html/browser.bash
. "$ROOT/test/end-to-end/html/browser.bash"

run_sample --prof-counters=covered
profread html -o report

browse report/index.html > seen << 'END'
say(textsOf('th'), textsOf('td.count'));
say(textsOf('#measures button'), findAll('.tile').length, textsOf('#totals dd'));
END
diff - seen << 'END'
Function|Place|Entries|Lines run|ran|ran|never|ran
Coverage|4|75.0%|75.0%|66.7%
END

browse report/source/sample_c-*.html > seen << 'END'
say([...new Set(textsOf('.count'))], textsOf('[data-line="8"] .hint'));
END
expect "$(cat seen)" 'ran|never|2 of 2 ways taken'
