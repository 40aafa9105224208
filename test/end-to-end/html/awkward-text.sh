#!/bin/bash
# Markup, CRLF, a byte-order mark and Latin-1 show as the text that they are.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/exports/programs.bash
. "$ROOT/test/end-to-end/exports/programs.bash"
# shellcheck source=test/end-to-end/html/browser.bash
. "$ROOT/test/end-to-end/html/browser.bash"

run_awkward
profread html -o report 2> warnings
expect "$(cat warnings)" ''

browse report/index.html > seen << 'END'
say(findAll('img, b').length, textsOf('#runs'), textsOf('td.name').sort());
END
expect "$(cat seen)" '0|1 run of ./awkward </script><img src=x>|Box<int>::operator<|main'

browse report/source/*.html > seen << 'END'
const lines = textsOf('code')[0].split('\n');
say(findAll('img, b').length, lines[0], lines[3], textsOf('[data-line="4"] .count'));
say(textsOf('#path'));
END
diff - seen << END
0|// caf� </script><img src=x> {{data}} &lt; \\x1B[31m|$(printf '\t\t')return true;|5
$PWD/$AWKWARD_FOLDER/a&"é.cpp
END
