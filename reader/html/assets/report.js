// What all pages share: their data, and how to put it into elements and words.
'use strict';

const data = JSON.parse(document.getElementById('data').textContent);
const byId = (id) => document.getElementById(id);

// Strings become text nodes, so nothing from a profile is ever parsed as markup.
// Attributes and children that are undefined are left out.
function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') node.addEventListener(name, value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child !== undefined));
  return node;
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

// A count above 2^53 arrives as a string. It is exact as a BigInt, and near
// enough as a Number for a share or a size.
const sum = (items, countOf) =>
  items.reduce((total, item) => total + BigInt(countOf(item)), 0n);
const shareOf = (part, whole) =>
  Number(whole) ? Number(part) / Number(whole) : 0;
const largestFirst = (items, sizeOf) =>
  [...items].sort((a, b) => Number(sizeOf(b)) - Number(sizeOf(a)));

const wholeNumbers = new Intl.NumberFormat('en-US');
const averages = new Intl.NumberFormat('en-US', {maximumFractionDigits: 1});
const whole = (count) => wholeNumbers.format(BigInt(count));
const counted = (count, one, many = `${one}s`) =>
  `${whole(count)} ${Number(count) === 1 ? one : many}`;

// Only none is 0%, and only all is 100%.
function percent(share) {
  if (share === 0 || share === 1) return `${100 * share}%`;
  if (share < 0.001) return '<0.1%';
  return share > 0.999 ? '>99.9%' : `${(100 * share).toFixed(1)}%`;
}

// Source is the function or line that says how exact the count is.
function countText(count, source) {
  if (source.ranOnly) return Number(count) ? 'ran' : 'never';
  const sign = source.approximate ? '≈' : source.lowerBound ? '≥' : '';
  return sign + whole(count);
}

const fullName = (fn) => fn.fullName ?? fn.name;
const tightName = (fn) => fn.tightName ?? fn.name;
const baseName = (file) => file.path.slice(file.path.lastIndexOf('/') + 1);
const placeText = ({file, line}) => baseName(file) + (line ? `:${line}` : '');
const addressOf = ({file, line}) =>
  file.page && line ? `${file.page}#L${line}` : file.page;

function link(place, text, title) {
  const href = addressOf(place);
  return element(href ? 'a' : 'span', {href, title}, text);
}

const bar = (share, text = percent(share), kind = 'work') =>
  element('span', {class: `bar ${kind}`, style: `--share:${share}`}, text);

const coverageKinds = [
  ['lines', 'Lines run'],
  ['functions', 'Functions run'],
  ['branches', 'Branches taken'],
];

function showTotals(workText, coverages) {
  const total = (name, value, title) =>
    element('div', {title}, element('dt', {}, name), element('dd', {}, value));
  const ratios = coverageKinds.map(([kind, name]) => {
    const [ran, all] = [0, 1].map((i) => sum(coverages, (c) => c[kind][i]));
    return total(
      name,
      all ? percent(shareOf(ran, all)) : '–',
      `${whole(ran)} of ${whole(all)}`,
    );
  });
  byId('totals').replaceChildren(...ratios);
  if (Number(data.work)) {
    byId('totals').prepend(
      total(
        'Work',
        workText,
        'Estimated as the IR instructions that ran, before optimisation',
      ),
    );
  }
}

// The data refers to files and functions by index.
for (const item of [
  data.functions,
  data.loops,
  data.calls,
  data.branches,
].flatMap((items) => items ?? [])) {
  if ('file' in item) item.file = data.files[item.file];
  if ('owner' in item) item.owner = data.functions[item.owner];
  if ('target' in item) item.target = data.functions[item.target];
}

byId('notes').append(
  ...data.notes.map((note) =>
    element('p', {class: 'note'}, `Note: ${note.text}`),
  ),
);
