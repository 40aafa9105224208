#!/bin/bash
# The overview's tables sort and search, and its treemap follows the work.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/exports/programs.bash
. "$ROOT/test/end-to-end/exports/programs.bash"
# shellcheck source=test/end-to-end/html/browser.bash
. "$ROOT/test/end-to-end/html/browser.bash"

run_sample -O0
profread html -o report

browse report/index.html > seen << 'END'
say(textsOf('td.name'));
await press('th button', 'Entries');
say(textsOf('td.name'), textsOf('td:nth-child(3)'));

const area = (name) => {
  const tile = findAll('.tile').find((each) => each.title.startsWith(name));
  return parseFloat(tile.style.width) * parseFloat(tile.style.height);
};
say((area('usual') / area('rare')).toFixed(2));

await press('#views button', 'Loops');
say(textsOf('td').slice(0, 6));
await press('#views button', 'Files');
say(textsOf('.bar.coverage'));

await press('#views button', 'Functions');
byId('search').value = 'RARE';
byId('search').dispatchEvent(new Event('input'));
say(textsOf('td.name'), findAll('.tile').length, findAll('td a')[0].hash);
END
diff - seen << 'END'
main|usual|rare|unused
usual|rare|main|unused|7|3|1|0
2.33
main|sample.c:8|1|1|10|10
9 / 12|3 / 4|4 / 6
rare|1|#L2
END
