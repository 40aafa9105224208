// The margin and the hints of a source page. They are made for one chunk of
// lines at a time, as it comes into view.
'use strict';

const lineAddress = (line) => fragmentWith({line, top: ''});

const chunks = [...document.querySelectorAll('.chunk')].map((node, index) => ({
  node,
  index,
  text: node.querySelector('code').firstChild,
  first: Number(node.dataset.first),
  last: Number(node.dataset.last),
}));
const colourChunk = syntaxColourer(chunks.map((chunk) => chunk.text));
const chunkAt = (line) =>
  chunks.find((chunk) => chunk.first <= line && line <= chunk.last);

// Costs span many orders of magnitude, and a root keeps the lesser ones in sight.
const highestLineCost = largest(data.lines, (each) => each.cost);
const heatOf = (count) => Math.sqrt(shareOf(count.cost, highestLineCost));

// The class of a line that has code.
function kindOf(count) {
  if (!showsCoverage()) {
    if (!Number(count.count)) return 'never';
    return count.ranOnly ? 'ran' : 'hot';
  }
  if (count.excluded) return 'excluded';
  if (!Number(count.count)) return 'missed';
  return count.missesArm ? 'partial' : 'ran';
}

function shareText(count) {
  if (showsCoverage()) return count.excluded ? 'excl.' : '';
  return costShare(count) >= 0.001 ? percent(costShare(count)) : '';
}

function rowAt(line, text) {
  const count = lineCounts.get(line);
  const number = element('a', {class: 'number', href: lineAddress(line)}, line);
  const spacer = element('span', {class: 'spacer', 'data-text': text});
  if (!count)
    return element('div', {class: 'row', 'data-line': line}, number, spacer);
  return element(
    'div',
    {
      class: `row code ${kindOf(count)}`,
      'data-line': line,
      style: `--tone:${heatOf(count)}`,
    },
    number,
    element('span', {class: 'count'}, countText(count.count, count)),
    element('span', {class: 'share'}, shareText(count)),
    spacer,
    hintsAt(line),
  );
}

// A chunk clips what overflows it, so the listing is widened to its longest row.
let widestRow = 0;
function widenFor(rows) {
  const end = ({lastChild}) => lastChild.offsetLeft + lastChild.offsetWidth;
  widestRow = Math.max(widestRow, largest(rows, end));
  byId('chunks').style.minWidth = `${widestRow + 16}px`;
}

function drawRows(chunk) {
  const texts = chunk.text.data.split('\n').slice(0, -1);
  chunk.rows = texts.map((text, index) => rowAt(chunk.first + index, text));
  const rows = element('div', {class: 'rows'}, chunk.rows);
  // The arrow keys choose a line, and the panel has all the links of that line.
  for (const link of rows.querySelectorAll('a')) link.tabIndex = -1;
  chunk.node.querySelector('.rows')?.remove();
  chunk.node.prepend(rows);
  widenFor(chunk.rows);
}

function annotate(chunk) {
  if (chunk.rows) return;
  drawRows(chunk);
  colourChunk(chunk.index);
}

function redrawListing() {
  for (const chunk of chunks) if (chunk.rows) drawRows(chunk);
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

// The nearest line after this one, or before it for a step of -1. The listing of
// a missing source has gaps.
function lineBeside(line, step) {
  const next = line + step;
  if (step > 0) {
    const chunk = chunks.find((each) => each.last >= next);
    return chunk ? Math.max(chunk.first, next) : line;
  }
  const chunk = chunks.findLast((each) => each.first <= next);
  return chunk ? Math.min(chunk.last, next) : line;
}

function startListing() {
  const {style} = byId('listing');
  const [highest] = largestFirst(data.lines, (each) => each.count);
  style.setProperty('--number', `${String(chunks.at(-1).last).length + 3}ch`);
  style.setProperty(
    '--count',
    `${Math.max(whole(highest.count).length, 4) + 3}ch`,
  );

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
