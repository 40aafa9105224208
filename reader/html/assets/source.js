// A source page. The chosen line is in the address, as in "#L120", so that it
// can be linked to and the back button retraces a walk through the calls.
'use strict';

let chosenRow;

function isInView(row) {
  const view = byId('listing').getBoundingClientRect();
  const {top, bottom} = row.getBoundingClientRect();
  return view.top <= top && bottom <= view.bottom;
}

function chooseLine() {
  const line = Number(location.hash.slice('#L'.length));
  chosenRow?.classList.remove('selected');
  chosenRow = revealRow(line);
  chosenRow?.classList.add('selected');
  if (chosenRow && !isInView(chosenRow)) {
    const listing = byId('listing');
    const offset =
      chosenRow.getBoundingClientRect().top -
      listing.getBoundingClientRect().top;
    listing.scrollTop += offset - listing.clientHeight / 4;
  }
  showPanel(line);
}

function chooseClickedLine(event) {
  if (event.target.closest('a') || !getSelection().isCollapsed) return;
  const row = document
    .elementsFromPoint(event.clientX, event.clientY)
    .find((node) => node.matches('.row'));
  if (row) location.replace(`#L${row.dataset.line}`);
}

byId('path').textContent = ownFile.path;
showTotals(
  percent(
    shareOf(
      sum(data.lines, (each) => each.work),
      data.work,
    ),
  ),
  [data.coverage],
);
startListing();
showStrip();
annotate(chunks[0]);
chooseLine();
addEventListener('hashchange', chooseLine);
byId('listing').addEventListener('click', chooseClickedLine);
byId('listing').focus({preventScroll: true});
