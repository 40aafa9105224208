// All that a reader has chosen on a page is kept in its address, as in
// "#mode=coverage&view=files" or "#L120&top=95". Back, a reload or a link to
// the address thus gives the same page again.
'use strict';

const readAddress = () =>
  Object.fromEntries(
    new URLSearchParams(location.hash.slice(1).replace(/^L(?=\d)/, 'line=')),
  );

// The settings of this page. One that is missing or empty has its default.
let state = readAddress();

function fragmentOf({line, ...others}) {
  const given = Object.entries(others).filter(([, value]) => value);
  const rest = String(new URLSearchParams(given.sort())).replaceAll('%2F', '/');
  return `#${[line && `L${line}`, rest].filter(Boolean).join('&')}`;
}

// For a link within the page, which makes a step that Back undoes. The `row` or
// `tile` that has the focus belongs to the step that is left.
const fragmentWith = (changes) =>
  fragmentOf({...state, row: '', tile: '', ...changes});

// Browsers limit how often an address may change, so it is written only once a
// key or the scroll wheel rests, or when a click may be about to leave the page.
let pendingWrite;

function cancelWrite() {
  clearTimeout(pendingWrite);
  pendingWrite = undefined;
}

function writeAddress() {
  if (pendingWrite) history.replaceState(null, '', fragmentOf(state));
  cancelWrite();
}

// Changes settings without making a step for Back.
function remember(changes) {
  Object.assign(state, changes);
  cancelWrite();
  pendingWrite = setTimeout(writeAddress, 80);
}

// Calls show now, and whenever a link or Back has changed the address.
function followAddress(show) {
  addEventListener('click', writeAddress, true);
  addEventListener('hashchange', () => {
    cancelWrite();
    state = readAddress();
    show();
  });
  show();
}
