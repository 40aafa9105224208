// What the overview lists: the functions, files and folders that are left by
// the search, the switch for system headers, and the folder that was entered.
'use strict';

const isHiddenSystem = (file) => Boolean(state.nosystem && file.system);
const isInScope = (file) =>
  !isHiddenSystem(file) &&
  (!state.in || `${file.path}/`.startsWith(`${state.in}/`));

function matchesSearch(text) {
  const words = state.search?.toLowerCase().split(' ') ?? [];
  return words.every((word) => text.toLowerCase().includes(word));
}

// Paths are relative to the project, so its folder's own name matches nothing.
const isWanted = (file, name = '') =>
  isInScope(file) && matchesSearch(`${name} ${file.path}`);

const costOfFiles = (files) => sum(files, (file) => file.cost);

// A folder that holds nothing but one other is left out, as it would only repeat
// that one's figures.
function foldersOf(files) {
  const below = groupBy(
    files.flatMap((file) =>
      pathsDownTo(file.path).map((path, depth, paths) => ({
        path,
        next: paths[depth + 1],
        file,
      })),
    ),
    (step) => step.path,
  );
  const isWorthListing = ([path, steps]) =>
    path.length > (state.in ?? '').length &&
    steps[0].next &&
    steps.some(({next, file}) => next === file.path || next !== steps[0].next);
  return [...below].filter(isWorthListing).map(([path, steps]) => {
    const members = steps.map((step) => step.file);
    return {
      path,
      files: members,
      cost: costOfFiles(members),
      coverage: sumCoverage(members),
    };
  });
}

// Cost is that of compiled functions. Coverage is that of definitions in the
// source, where all the instances of a template are one.
function select() {
  const functions = (
    showsCoverage() ? data.definitions : data.functions
  ).filter((fn) => isWanted(fn.file, fullName(fn)));
  const byFile = groupBy(functions, (fn) => fn.file);
  const files = data.files.filter(
    (file) =>
      (showsCoverage() ? file.coverage : file.page) &&
      (byFile.has(file) || isWanted(file)),
  );
  return {functions, byFile, files};
}

// The fragment of a link that narrows the page to a folder or a file.
const enter = (path, changes) =>
  fragmentWith({in: path, skip: '', row: '', rows: '', ...changes});
