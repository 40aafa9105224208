// The margin and the hints of a source page. They are made for one chunk of
// lines at a time, as it comes into view.
'use strict';

const chunks = [...document.querySelectorAll('.chunk')].map((node, index) => ({
  node,
  index,
  text: node.firstChild.firstChild,
  first: Number(node.dataset.first),
  last: Number(node.dataset.last),
}));
const colourChunk = syntaxColourer(chunks.map((chunk) => chunk.text));
const chunkAt = (line) =>
  chunks.find((chunk) => chunk.first <= line && line <= chunk.last);

// Work spans many orders of magnitude, and a root keeps the lesser ones in sight.
const mostLineWork = data.lines.reduce(
  (most, each) => Math.max(most, each.work),
  0,
);
const heatOf = (count) => Math.sqrt(shareOf(count.work, mostLineWork));

const hint = (title, ...children) =>
  element('span', {class: 'hint', title}, ...children);

function branchHint(branch) {
  const armText = (arm) => `${arm.label}: ${countText(arm.count, branch)}`;
  const title = branch.arms.map(armText).join('\n');
  const taken = branch.arms.filter((arm) => arm.count);
  const isCondition = branch.arms[0].label === 'true';
  if (branch.ranOnly) {
    return hint(
      title,
      isCondition && taken.length === 1
        ? `only ${taken[0].label}`
        : `${taken.length} of ${branch.arms.length} ways taken`,
    );
  }
  const [arm] = isCondition
    ? branch.arms
    : largestFirst(taken, (each) => each.count);
  const share = shareOf(arm.count, branch.count);
  return hint(
    title,
    element('span', {class: 'split', style: `--taken:${share}`}),
    `${percent(share)} ${arm.label.split(',')[0]}`,
    arm.label.includes(',') ? ', …' : undefined,
  );
}

const loopHint = (loop) =>
  hint(
    `${countText(loop.iterations, loop)} iterations in ` +
      `${countText(loop.entries, loop)} entries`,
    `↻ ${averages.format(shareOf(loop.iterations, loop.entries))} trips`,
  );

const callHint = (arrow, call, name) =>
  hint(`Calls: ${countText(call.count, call)}`, arrow, name);

function hintsAt(line) {
  const most = 4;
  const [busiest] = largestFirst(
    functionsByLine.get(line) ?? [],
    (fn) => fn.work,
  );
  const all = [
    ...callersOf(busiest ?? {}).map(
      (call) => () => callHint('← ', call, callerLink(call)),
    ),
    ...loopsAt(line).map((loop) => () => loopHint(loop)),
    ...branchesAt(line).map((branch) => () => branchHint(branch)),
    ...callsAt(line)
      .filter((call) => call.target)
      .map((call) => () => callHint('→ ', call, calleeLink(call))),
  ];
  const hints = all.slice(0, most).map((make) => make());
  if (all.length > most)
    hints.push(
      hint(
        undefined,
        element('a', {href: `#L${line}`}, `${all.length - most} more`),
      ),
    );
  return hints;
}

function rowAt(line, text) {
  const number = element(
    'a',
    {class: 'number', href: `#L${line}`},
    String(line),
  );
  const count = lineCounts.get(line);
  if (!count) return element('div', {class: 'row', 'data-line': line}, number);

  const kind = !Number(count.count) ? 'never' : count.ranOnly ? 'ran' : 'hot';
  const share = shareOf(count.work, data.work);
  return element(
    'div',
    {class: `row ${kind}`, 'data-line': line, style: `--tone:${heatOf(count)}`},
    number,
    element('span', {class: 'count'}, countText(count.count, count)),
    element(
      'span',
      {class: 'share', title: 'Share of all work'},
      share >= 0.001 ? percent(share) : '',
    ),
    element('span', {class: 'spacer', 'data-text': text}),
    hintsAt(line),
  );
}

function annotate(chunk) {
  if (chunk.rows) return;
  const texts = chunk.text.data.split('\n').slice(0, -1);
  chunk.rows = texts.map((text, index) => rowAt(chunk.first + index, text));
  chunk.node.prepend(element('div', {class: 'rows'}, chunk.rows));
  colourChunk(chunk.index);
  makeRoom(texts);
}

// A chunk clips what overflows it, so the listing is widened by hand.
let longestLine = 0;
function makeRoom(texts) {
  const width = (text) =>
    text.replace(/\t|[^\0-\xff]/g, (c) => (c === '\t' ? '    ' : '  ')).length;
  longestLine = Math.max(longestLine, ...texts.map(width));
  byId('chunks').style.minWidth = `calc(var(--margin) + ${longestLine + 2}ch)`;
}

// Returns the row of a line, if the listing has that line.
function revealRow(line) {
  const chunk = chunkAt(line);
  if (!chunk) return undefined;
  annotate(chunk);
  return chunk.rows[line - chunk.first];
}

const lineText = (line) =>
  chunkAt(line).text.data.split('\n')[line - chunkAt(line).first];

function startListing() {
  const {style} = byId('listing');
  const [highest] = largestFirst(data.lines, (each) => each.count);
  style.setProperty('--number', `${String(chunks.at(-1).last).length + 3}ch`);
  style.setProperty(
    '--count',
    `${Math.max(whole(highest.count).length, 4) + 3}ch`,
  );
  if (!Number(data.work)) style.setProperty('--share', '1ch');

  const chunkOf = new Map(chunks.map((chunk) => [chunk.node, chunk]));
  const observer = new IntersectionObserver(
    (changes) => {
      for (const change of changes)
        if (change.isIntersecting) annotate(chunkOf.get(change.target));
    },
    {root: byId('listing'), rootMargin: '100% 0px'},
  );
  for (const chunk of chunks) observer.observe(chunk.node);
}

// The strip beside the scroll bar links to the hottest line of each part.
function showStrip() {
  const parts = 250;
  const lastLine = chunks.at(-1).last;
  const partOf = (count) => Math.floor(((count.line - 1) * parts) / lastLine);
  const worked = data.lines.filter((count) => Number(count.work));
  for (const [part, counts] of groupBy(worked, partOf)) {
    const [hottest] = largestFirst(counts, (count) => count.work);
    const height = 100 / Math.min(parts, lastLine);
    byId('strip').append(
      element('a', {
        href: `#L${hottest.line}`,
        title: `Line ${hottest.line}`,
        style: `top:${(100 * part) / parts}%;height:${height}%;--tone:${heatOf(hottest)}`,
      }),
    );
  }
}
