// The long lists of the overview are scripts of their own, such as data/loops.js.
// Each is loaded when a tab first needs it, and adds its members to `data`.
'use strict';

const requestedLists = new Map();
const loadedLists = new Set();

// A page that was opened as a file may load scripts, but may not fetch.
function requestList(name) {
  const {address} = data.lists.find((list) => list.name === name);
  return new Promise((resolve) => {
    const script = element('script', {
      src: address,
      load: () => resolve(loadedLists.add(name)),
      error: () =>
        showNote(`${address.split('?')[0]} is missing. Copy the whole folder.`),
    });
    script.async = false; // A list may refer to those that were requested before.
    document.head.append(script);
  });
}

const isLoading = () => document.body.getAttribute('aria-busy') === 'true';

// Whether these lists are all there. If not, it calls retry once they are.
function hasLists(names, retry) {
  const missing = names.filter((name) => !loadedLists.has(name));
  document.body.setAttribute('aria-busy', missing.length > 0);
  if (!missing.length) return true;
  for (const name of missing)
    if (!requestedLists.has(name)) requestedLists.set(name, requestList(name));
  Promise.all(missing.map((name) => requestedLists.get(name))).then(retry);
  return false;
}
