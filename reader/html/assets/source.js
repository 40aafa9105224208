// A source page. Its settings are the chosen `line`, the line at the `top` of
// the window, and the `mode`. Back thus retraces a walk through the calls.
'use strict';

const listing = byId('listing');
const rowHeight = 18; // As --row in source.css.
const chosenLine = () => Number(state.line) || 0;

// The distance of a line from the start of the listing, in pixels.
const offsetOf = (line) =>
  chunkAt(line).node.offsetTop + (line - chunkAt(line).first) * rowHeight;

function lineAtTop() {
  const top = Math.max(listing.scrollTop, 0);
  const {node, first} = chunks.findLast((each) => each.node.offsetTop <= top);
  return first + Math.round((top - node.offsetTop) / rowHeight);
}

// A line next to the window is only just brought in, as when an arrow key moves
// on. One that is far away is shown with some of the lines before it.
function scrollToLine(line) {
  const {scrollTop, clientHeight} = listing;
  const offset = offsetOf(line);
  const nearest = Math.min(
    offset,
    Math.max(scrollTop, offset + rowHeight - clientHeight),
  );
  listing.scrollTop =
    Math.abs(nearest - scrollTop) <= rowHeight
      ? nearest
      : offset - clientHeight / 4;
}

function showChosenLine() {
  listing.querySelector('.selected')?.classList.remove('selected');
  revealRow(chosenLine())?.classList.add('selected');
  byId('progress').textContent = progressText(chosenLine());
  showPanel(chosenLine());
}

function chooseLine(line) {
  if (!chunkAt(line)) return;
  remember({line});
  scrollToLine(line);
  showChosenLine();
}

const step = (direction) => chooseLine(lineAfterStep(chosenLine(), direction));
const moveChoice = (lines) =>
  chooseLine(chosenLine() ? lineBeside(chosenLine(), lines) : lineAtTop());

function chooseClickedLine(event) {
  if (event.target.closest('a') || !getSelection().isCollapsed) return;
  const row = document
    .elementsFromPoint(event.clientX, event.clientY)
    .find((node) => node.matches('.row'));
  if (row) chooseLine(Number(row.dataset.line));
}

// Each folder of the path links to the overview of that folder.
function showPath() {
  const overview = (settings) => addressOf('../index.html', settings);
  const folderLink = (path) => [
    element('a', {href: overview({in: path, view: 'files'})}, baseName(path)),
    '/',
  ];
  byId('overview').href = overview();
  fillGroup(byId('path'), [
    element('span', {class: 'minor'}, data.folder),
    ownFile.path.startsWith('/') ? '/' : '',
    ...pathsDownTo(ownFile.path).slice(0, -1).flatMap(folderLink),
    baseName(ownFile.path),
  ]);
}

let shownMode;

function showMode() {
  const mode = showsCoverage() ? 'coverage' : 'cost';
  if (mode === shownMode) return;
  shownMode = mode;
  const modes = {
    ...(hasCost && {cost: costTabTitle('Hot lines')}),
    coverage: 'Coverage',
  };
  showTabs('modes', modes, mode, (chosen) => {
    remember({mode: chosen === 'coverage' && chosen});
    showMode();
    showChosenLine();
  });
  showPath();
  showStrip();
  redrawListing();
}

function showAddressedLine() {
  showMode();
  showChosenLine();
  const top = Number(state.top);
  if (chunkAt(top)) listing.scrollTop = offsetOf(top);
  else if (chunkAt(chosenLine())) scrollToLine(chosenLine());
  listing.focus({preventScroll: true});
}

showTotals(
  percent(
    sum(data.lines, (each) => each.cost),
    data.cost,
  ),
  sumCoverage([data]),
);
fillGroup(byId('steps'), [
  element('button', {click: () => step(-1)}, 'Previous'),
  element('button', {click: () => step(1)}, 'Next'),
]);
startListing();
annotate(chunks[0]);
followAddress(showAddressedLine);

listing.addEventListener('scroll', () => remember({top: lineAtTop()}));
listing.addEventListener('click', chooseClickedLine);
onKeys(listing, {
  ArrowDown: () => moveChoice(1),
  ArrowUp: () => moveChoice(-1),
  Enter: () => focusGroup(byId('panel')),
});
onKeys(document, {
  n: () => step(1),
  p: () => step(-1),
  Escape: () => listing.focus(),
});
