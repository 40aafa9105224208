// A sortable table that makes elements only for the rows that it shows. It keeps
// three settings in the address: `sort`, the number of `rows`, and the `row`
// that was last selected.
'use strict';

const tablePageSize = 100;

// A column has a title, a class, a key(row) to sort by and a cell(row) to show.
// Those with isText sort upwards first, and numbers downwards.
const sortName = (column) => column.title.toLowerCase().replaceAll(' ', '-');

// "sort=entries" is a column's first order, and "sort=-entries" the reverse.
function currentSort(columns, defaultTitle) {
  const name = state.sort?.replace(/^-/, '');
  const chosen = columns.find((column) => sortName(column) === name);
  const column = chosen ?? columns.find(({title}) => title === defaultTitle);
  const isReversed = Boolean(chosen) && state.sort.startsWith('-');
  return {column, isReversed, ascends: Boolean(column.isText) !== isReversed};
}

const collator = new Intl.Collator('en', {numeric: true});

// The first rows in that order. A row that comes after `count` others is dropped
// at once, so that most of a long list is never sorted.
function firstRows(rows, {column, ascends}, count) {
  const compare = column.isText ? collator.compare : (a, b) => a - b;
  const order = ascends ? compare : (a, b) => compare(b, a);
  const trim = (list) =>
    list.sort((a, b) => order(a.key, b.key)).slice(0, count);
  let kept = [];
  let last;
  for (const row of rows) {
    const key = column.key(row);
    if (last && order(key, last.key) >= 0) continue;
    kept.push({key, row});
    if (kept.length < 4 * count) continue;
    kept = trim(kept);
    last = kept.at(-1);
  }
  return trim(kept).map(({row}) => row);
}

function tableHeading(column, sort, redraw) {
  const isSorted = column === sort.column;
  const order = sort.ascends ? 'ascending' : 'descending';
  const click = () => {
    const sign = isSorted && !sort.isReversed ? '-' : '';
    remember({sort: sign + sortName(column), row: ''});
    redraw();
  };
  return element(
    'th',
    {class: column.class, 'aria-sort': isSorted ? order : undefined},
    element('button', {click, title: column.meaning}, column.title),
  );
}

const tableRow = (columns, row, index) =>
  element(
    'tr',
    {focusin: () => remember({row: index + 1, tile: ''})},
    columns.map((column) =>
      element('td', {class: column.class}, column.cell(row)),
    ),
  );

// Rows are numbered from 1.
const linkInRow = (number) =>
  byId('rows').rows[number - 1]?.querySelector('a[href]');

function showTable(table, rows) {
  const {columns, sortBy} = table;
  const redraw = () => showTable(table, rows);
  const sort = currentSort(columns, sortBy);
  const shown = firstRows(rows, sort, Number(state.rows) || tablePageSize);
  fillGroup(
    byId('headings'),
    columns.map((column) => tableHeading(column, sort, redraw)),
  );
  fillGroup(
    byId('rows'),
    shown.map((row, index) => tableRow(columns, row, index)),
  );

  const left = rows.length - shown.length;
  byId('nothing').hidden = rows.length > 0;
  byId('more').hidden = !left;
  byId('more').textContent = `Show more (${whole(left)} left)`;
  byId('more').onclick = () => {
    remember({rows: 2 * shown.length});
    redraw();
    linkInRow(shown.length + 1)?.focus();
  };
}
