// A treemap of two levels. Tiles are laid in rows along the shorter side of the
// space that is left, and a row grows for as long as that brings its tiles nearer
// to squares (the "squarified" layout).
'use strict';

const totalSize = (items) => items.reduce((all, item) => all + item.size, 0);

// Items are largest first. Returns an [item, box] for each.
function squarify(items, {x, y, width, height}) {
  const scale = (width * height) / totalSize(items);
  const boxes = [];
  for (let first = 0; first < items.length;) {
    const side = Math.min(width, height);
    const worstAspect = (last, size) => {
      const square = ((size * scale) / side) ** 2;
      return Math.max(
        (items[first].size * scale) / square,
        square / (items[last].size * scale),
      );
    };
    let last = first;
    let size = items[first].size;
    while (
      last + 1 < items.length &&
      worstAspect(last + 1, size + items[last + 1].size) <=
        worstAspect(last, size)
    )
      size += items[++last].size;

    const depth = (size * scale) / side;
    const isColumn = width >= height;
    let along = 0;
    for (const item of items.slice(first, last + 1)) {
      const length = (side * item.size) / size;
      boxes.push([
        item,
        isColumn
          ? {x, y: y + along, width: depth, height: length}
          : {x: x + along, y, width: length, height: depth},
      ]);
      along += length;
    }
    if (isColumn) [x, width] = [x + depth, width - depth];
    else [y, height] = [y + depth, height - depth];
    first = last + 1;
  }
  return boxes;
}

const smallestArea = 400;
const bySize = (items) => largestFirst(items, (item) => item.size);

// Items too small to see become one tile, which bounds the number of elements.
// It links to restAddress(the number of items that have a tile of their own).
function layOut(items, box, restAddress) {
  // The largest always has a tile, so that following the link makes progress.
  const greatest = items.reduce((a, b) => (b.size > a.size ? b : a), items[0]);
  const least = (totalSize(items) * smallestArea) / (box.width * box.height);
  const isShown = (item) => item.size >= least || item === greatest;
  const rest = items.filter((item) => !isShown(item));
  const place = (chosen) =>
    squarify(bySize(chosen), box).map(([item, its]) => [item.describe(), its]);
  if (rest.length < 2) return place(items);

  const shown = items.filter(isShown);
  const size = totalSize(rest);
  const number = whole(rest.length);
  const describe = () => ({
    names: [`${number} more`, `+${number}`],
    details: [],
    title: `${number} more: click to enlarge`,
    tone: rest.reduce((all, item) => all + (item.tone * item.size) / size, 0),
    href: restAddress(shown.length),
    isRest: true,
  });
  return place([...shown, {size, describe}]);
}

function treemapBox(kind, item, box, lines, style = '') {
  const place = `left:${box.x}px;top:${box.y}px;width:${box.width}px;height:${box.height}px`;
  return element(
    item.href ? 'a' : 'span',
    {
      class: kind,
      href: item.href,
      title: item.title,
      style: `${place};--tone:${item.tone};${style}`,
    },
    lines.filter(Boolean).map((line) => element('div', {}, breakable(line))),
  );
}

// A figure is shown whole or not at all.
function treemapTile(item, box) {
  const lineHeight = 16;
  const lines = box.width < 40 ? 0 : Math.floor((box.height - 2) / lineHeight);
  const detail =
    lines > 1 && item.details.find((text) => fits(text, box.width));
  const nameLines = detail ? lines - 1 : lines;
  return treemapBox(
    item.isRest ? 'tile rest' : 'tile',
    item,
    box,
    [lines > 0 && fittingLabel(item.names, box.width, nameLines), detail],
    `--name-lines:${nameLines}`,
  );
}

// A group that is too small for a heading is drawn as one tile.
function treemapGroup(group, box) {
  if (!group.tiles?.length || box.width < 70 || box.height < 44)
    return [treemapTile(group, box)];
  const heading = {...box, y: box.y + 1, height: 19};
  const inner = {...box, y: box.y + 20, height: box.height - 21};
  const [name] = group.names;
  const wordings = [...group.details.map((text) => `${name} · ${text}`), name];
  return [
    treemapBox('group', group, heading, [fittingLabel(wordings, box.width)]),
    ...layOut(group.tiles, inner, () => enter(group.path)).map((pair) =>
      treemapTile(...pair),
    ),
  ];
}

// An item has a size above zero, a tone from 0 to 1, and describe(), which is
// called only for the few that are drawn. That gives the tone again, a title, an
// href, and names and details, which are wordings from the longest to the shortest.
// For a group it also gives a path, and items as its tiles.
// The setting `skip` leaves out that many of the largest, to enlarge the rest.
function drawTreemap(container, items) {
  const {clientWidth: width, clientHeight: height} = container;
  const skipped = Number(state.skip) || 0;
  const left = skipped ? bySize(items).slice(skipped) : items;
  const boxes = layOut(left, {x: 0, y: 0, width, height}, (shown) =>
    fragmentWith({skip: skipped + shown}),
  );
  fillGroup(
    container,
    boxes.flatMap((pair) => treemapGroup(...pair)),
  );
}
