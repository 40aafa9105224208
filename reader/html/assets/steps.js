// The lines of a source that are worth a look, and the two ways to reach them:
// the buttons Next and Previous, and the strip beside the scroll bar.
'use strict';

const costliest = (items) =>
  largestFirst(
    items.filter((each) => Number(each.cost)),
    (each) => each.cost,
  );
const hottestLines = costliest(data.lines).slice(0, 50);
const partialLines = data.lines.filter((count) => count.missesArm);

// The first line of each run of missed lines, each line with a missed branch, and
// each line that ran with a decision that needs a test.
const gaps = [
  ...data.missedLines,
  ...partialLines,
  ...data.decisions.filter(
    (each) => missed(shownOf(each)) && Number(lineCounts.get(each.line)?.count),
  ),
];
const gapLines = [...new Set(gaps.map((each) => each.line))].sort(
  (a, b) => a - b,
);

const linesToVisit = () =>
  showsCoverage() ? gapLines : hottestLines.map((count) => count.line);

// Hot lines are visited by rank, and gaps from the top of the file. Both go round.
function lineAfterStep(line, step) {
  const lines = linesToVisit();
  const index = lines.indexOf(line);
  if (index >= 0) return lines.at((index + step) % lines.length);
  if (!showsCoverage()) return lines[0];
  return step > 0
    ? (lines.find((each) => each > line) ?? lines[0])
    : (lines.findLast((each) => each < line) ?? lines.at(-1));
}

function progressText(line) {
  const lines = linesToVisit();
  const number = lines.indexOf(line) + 1;
  const all = showsCoverage()
    ? counted(lines.length, 'gap in coverage', 'gaps in coverage')
    : counted(lines.length, 'hottest line');
  return number ? `${number} of ${all}` : all;
}

// How much a line deserves to be what its part of the strip shows and links to.
function weightInStrip(count) {
  if (!showsCoverage()) return Number(count.cost);
  return {missed: 2, partial: 1}[kindOf(count)] ?? 0;
}

function showStrip() {
  const lastLine = chunks.at(-1).last;
  const parts = Math.min(250, lastLine);
  const partOf = (count) => Math.floor(((count.line - 1) * parts) / lastLine);
  const tick = ([part, counts]) => {
    const [first] = largestFirst(counts, weightInStrip);
    return element('a', {
      class: kindOf(first),
      href: lineAddress(first.line),
      title: `Line ${first.line}`,
      tabindex: -1,
      style:
        `top:${(100 * part) / parts}%;height:${100 / parts}%;` +
        `--tone:${heatOf(first)}`,
    });
  };
  byId('strip').replaceChildren(
    ...[...groupBy(data.lines.filter(weightInStrip), partOf)].map(tick),
  );
}
