// What the treemap shows of cost and of coverage. See drawTreemap for the items.
'use strict';

const highestCost = largest(data.functions, (fn) => fn.cost);

// A figure gives the size, the tone and the words for a function, file or folder.
const costFigure = (item) => ({
  size: Number(item.cost),
  tone: Math.sqrt(Math.min(shareOf(item.cost, highestCost), 1)),
  details: [percent(costShare(item))],
});
const coverageFigure = ({coverage: {lines}}) => ({
  size: lines[1],
  tone: shareOf(...lines),
  details: [`${ratioText(lines)} ran`, ratioText(lines)],
});

const hasSize = (item) => item.size > 0;

const treemapItem = (figure, names, title, href) => ({
  ...figure,
  names,
  title: `${title}\n${figure.details[0]}`,
  href,
});

// A file's words are always those of the whole file. Its area is that of the
// functions that the search has left, so that these fill it.
function fileGroup(file, functions = [], figureOf) {
  const {path} = file;
  const tiles = functions
    .map((fn) =>
      treemapItem(figureOf(fn), namesOf(fn), fullName(fn), sourceAddress(fn)),
    )
    .filter(hasSize);
  return {
    ...treemapItem(
      figureOf(file),
      [baseName(path)],
      path,
      sourceAddress({file}),
    ),
    size: totalSize(tiles),
    path,
    tiles,
  };
}

// A file that was entered fills the treemap with its functions.
function fileGroups({files, byFile}, figureOf) {
  const groups = files
    .map((file) => fileGroup(file, byFile.get(file), figureOf))
    .filter(hasSize);
  return groups[0] && groups[0].path === state.in ? groups[0].tiles : groups;
}

const costItems = (selection) => fileGroups(selection, costFigure);

// The outermost folders hold their files, and other files their functions.
function coverageItems(selection) {
  const groups = fileGroups(selection, coverageFigure);
  const folders = new Map(
    foldersOf(selection.files)
      .filter((folder) => folder.files.length < selection.files.length)
      .map((folder) => [folder.path, folder]),
  );
  const outermostFolder = ({path = ''}) =>
    folders.get(pathsDownTo(path).find((each) => folders.has(each)));
  return [...groupBy(groups, outermostFolder)].flatMap(([folder, tiles]) => {
    if (!folder) return tiles;
    const {path} = folder;
    const names = [`${baseName(path)}/`];
    const item = treemapItem(coverageFigure(folder), names, path, enter(path));
    return {...item, size: totalSize(tiles), path, tiles};
  });
}
