#!/bin/bash
# A source page has counts and branch splits, and links callers with callees.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/exports/programs.bash
. "$ROOT/test/end-to-end/exports/programs.bash"
# shellcheck source=test/end-to-end/html/browser.bash
. "$ROOT/test/end-to-end/html/browser.bash"

run_sample -O0
profread html -o report

browse report/source/sample_c-*.html > seen << 'END'
say(textsOf('.row.never .number'), textsOf('[data-line="8"] .count'));
say(textsOf('[data-line="8"] .hint'), textsOf('[data-line="9"] .hint'));

await press('.hint a', 'rare');
say(location.hash, textsOf('.selected .count'), textsOf('#panel summary'));
say(textsOf('[aria-label="Called from"] .item > *'));

await press('[aria-label="Called from"] a', 'main');
say(location.hash, textsOf('[aria-label="Calls"] .item > *'));
say(textsOf('[aria-label="Called from"] .item > *'));

const {x, y} = findAll('[data-line="9"] .spacer')[0].getBoundingClientRect();
document.elementFromPoint(x + 5, y + 5).dispatchEvent(
  new MouseEvent('click', {bubbles: true, clientX: x + 5, clientY: y + 5}));
await settle();
say(location.hash, textsOf('[aria-label^="Branch"] .item > *'));
END
diff - seen << 'END'
4|5|6|11
↻ 10 trips|90.9% true|30.0% true
#L2|3|rare
main sample.c:10|3
#L10|usual|7|rare|3
indirectly or from outside|1
#L9|true|3|false|7
END
