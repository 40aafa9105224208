// What the overview lists: the functions, files and folders that are left by
// the search, the switch for system headers, and the folder that was entered.
'use strict';

const isHiddenSystem = (file) => Boolean(state.nosystem && file.system);
const isInScope = (file) =>
  !isHiddenSystem(file) &&
  (!state.in || `${file.path}/`.startsWith(`${state.in}/`));

const searchWords = cached((search) => search.toLowerCase().split(' '));
const hasWords = (lowerCase, words) =>
  words.every((word) => lowerCase.includes(word));
const matchesSearch = (text) =>
  hasWords(text.toLowerCase(), searchWords(state.search ?? ''));

// For each file in scope, the words of the search that its path lacks. Paths are
// relative to the project, so its folder's own name matches nothing.
function wordsLeftByFile(search) {
  const wordsLeft = ({path}) =>
    searchWords(search).filter((word) => !path.toLowerCase().includes(word));
  return new Map(
    data.files.filter(isInScope).map((file) => [file, wordsLeft(file)]),
  );
}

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

const selectFrom = cached((all, search) => {
  const wordsLeft = wordsLeftByFile(search);
  const functions = all.filter((fn) => {
    const words = wordsLeft.get(fn.file);
    if (!words?.length) return Boolean(words);
    return hasWords((fn.lowerCaseName ??= fullName(fn).toLowerCase()), words);
  });
  const byFile = groupBy(functions, (fn) => fn.file);
  const files = data.files.filter(
    (file) =>
      (showsCoverage() ? file.coverage : file.page) &&
      (byFile.has(file) || wordsLeft.get(file)?.length === 0),
  );
  return {functions, byFile, files};
});

// Cost is that of compiled functions. Coverage is that of definitions in the
// source, where all the instances of a template are one.
const select = () =>
  selectFrom(
    showsCoverage() ? data.definitions : data.functions,
    state.search ?? '',
    state.in, // These two are passed so that a change selects anew.
    state.nosystem,
  );

// The fragment of a link that narrows the page to a folder or a file.
const enter = (path, changes) =>
  fragmentWith({in: path, skip: '', rows: '', ...changes});
