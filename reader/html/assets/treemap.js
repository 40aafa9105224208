// A treemap of two levels. Tiles are laid in rows along the shorter side of the
// room that is left, and a row grows for as long as that brings its tiles nearer
// to squares (the "squarified" layout).
'use strict';

const totalSize = (items) => items.reduce((all, item) => all + item.size, 0);

// Items are largest first. Returns an [item, box] for each.
function squarify(items, {x, y, width, height}) {
  const scale = (width * height) / totalSize(items);
  const placed = [];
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
      placed.push([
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
  return placed;
}

// Items too small to see become one, which bounds the number of elements.
function layOut(items, box) {
  const smallestArea = 150;
  const least = (totalSize(items) * smallestArea) / (box.width * box.height);
  const shown = largestFirst(
    items.filter((item) => item.size >= least),
    (item) => item.size,
  );
  const rest = items.filter((item) => item.size < least);
  if (rest.length === 1) shown.push(rest[0]);
  if (rest.length > 1)
    shown.push({size: totalSize(rest), name: `${whole(rest.length)} more`});
  return squarify(shown, box);
}

// A name wraps best between its words.
const breakable = (name) =>
  name.split(/(?<=::|[^_]_)/).flatMap((word) => [word, element('wbr')]);

function treemapBox(kind, item, box, lines) {
  const lineHeight = 16;
  const room = box.width < 56 ? 0 : Math.floor((box.height - 2) / lineHeight);
  const style =
    `left:${box.x}px;top:${box.y}px;width:${box.width}px;` +
    `height:${box.height}px;--tone:${item.tone ?? 0};` +
    `--name-lines:${Math.max(room - 1, 1)}`;
  return element(
    item.href ? 'a' : 'span',
    {class: kind, href: item.href, title: item.title ?? item.name, style},
    lines
      .filter(Boolean)
      .slice(0, Math.max(room, 0))
      .map((line) => element('div', {}, breakable(line))),
  );
}

const treemapTile = (item, box) =>
  treemapBox('tone' in item ? 'tile' : 'tile rest', item, box, [
    item.name,
    item.detail,
  ]);

function treemapGroup(group, box) {
  if (!group.tiles) return [treemapTile(group, box)];
  const hasHeading = box.width >= 60 && box.height >= 44;
  const top = hasHeading ? 20 : 1;
  const inner = {
    x: box.x + 1,
    y: box.y + top,
    width: Math.max(box.width - 2, 0.1),
    height: Math.max(box.height - top - 1, 0.1),
  };
  return [
    treemapBox(
      'group',
      group,
      box,
      hasHeading ? [`${group.name} · ${group.detail}`] : [],
    ),
    ...layOut(group.tiles, inner).map((pair) => treemapTile(...pair)),
  ];
}

// A group or a tile has a size above zero, a name, a detail, a title and an href.
// A group has tiles, and a tile has a tone from 0 to 1.
function drawTreemap(container, groups) {
  const box = {
    x: 0,
    y: 0,
    width: container.clientWidth,
    height: container.clientHeight,
  };
  container.replaceChildren(
    ...layOut(groups, box).flatMap((pair) => treemapGroup(...pair)),
  );
}
