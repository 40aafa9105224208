// A sortable table that makes elements only for the rows that it shows.
'use strict';

class Table {
  static pageSize = 100;

  // A column has a title, a class, a key(row) to sort by and a cell(row) to
  // show. Those with isText sort upwards first, and numbers downwards.
  constructor(columns, sortTitle) {
    this.columns = columns;
    this.sortColumn = columns.find((column) => column.title === sortTitle);
    this.ascending = Boolean(this.sortColumn.isText);
  }

  show(container, rows) {
    const {key, isText} = this.sortColumn;
    const compare = isText
      ? new Intl.Collator('en', {numeric: true}).compare
      : (a, b) => a - b;
    const sign = this.ascending ? 1 : -1;
    const sorted = rows
      .map((row) => [key(row), row])
      .sort(([a], [b]) => sign * compare(a, b));

    const body = element('tbody');
    const more = element('button', {class: 'more', click: () => extend()});
    const extend = () => {
      const next = sorted.splice(0, Math.max(Table.pageSize, body.rows.length));
      body.append(...next.map(([, row]) => this.row(row)));
      more.textContent = `Show more (${whole(sorted.length)} left)`;
      more.hidden = !sorted.length;
    };
    extend();
    const headings = this.columns.map((column) =>
      this.heading(column, () => this.show(container, rows)),
    );
    container.replaceChildren(
      element(
        'table',
        {},
        element('thead', {}, element('tr', {}, headings)),
        body,
      ),
      rows.length ? more : element('p', {class: 'dim'}, 'Nothing to show.'),
    );
  }

  heading(column, redraw) {
    const isSorted = column === this.sortColumn;
    const order = this.ascending ? 'ascending' : 'descending';
    const click = () => {
      this.ascending = isSorted ? !this.ascending : Boolean(column.isText);
      this.sortColumn = column;
      redraw();
    };
    return element(
      'th',
      {class: column.class, 'aria-sort': isSorted ? order : 'none'},
      element('button', {click}, column.title),
    );
  }

  row(row) {
    return element(
      'tr',
      {},
      this.columns.map((column) =>
        element('td', {class: column.class}, column.cell(row)),
      ),
    );
  }
}
