// The overview: the runs, a treemap, and tables that one search box narrows.
'use strict';

const hasWork = Number(data.work) > 0;
const workShare = (item) => shareOf(item.work, data.work);
const linesShare = (item) => shareOf(item.linesRun, item.lines);
const mostWork = data.functions.reduce(
  (most, fn) => Math.max(most, fn.work),
  0,
);

function fileOf(file, functions) {
  const total = (key) => sum(functions, (fn) => fn[key]);
  return {
    file,
    functions,
    work: total('work'),
    lines: total('lines'),
    linesRun: total('linesRun'),
  };
}

const filesOf = (functions) =>
  [...groupBy(functions, (fn) => fn.file)].map((pair) => fileOf(...pair));

const measures = {
  Work: {
    legend: 'Area and colour show estimated work',
    size: (item) => Number(item.work),
    tone: (fn) => Math.sqrt(shareOf(fn.work, mostWork)),
    detail: (item) => percent(workShare(item)),
  },
  Coverage: {
    legend: 'Area shows lines of code, and green those that ran',
    size: (item) => Number(item.lines),
    tone: linesShare,
    detail: (item) => `${percent(linesShare(item))} ran`,
  },
};

const textColumn = (title, kind, key, cell = key) => ({
  title,
  class: kind,
  key,
  cell,
  isText: true,
});
const numberColumn = (title, kind, key, cell) => ({
  title,
  class: kind,
  key: (row) => Number(key(row)),
  cell,
});

// Flags sort below all counts.
const countColumn = (title, key, sourceOf) =>
  numberColumn(
    title,
    'count',
    (row) => (sourceOf(row).ranOnly ? row[key] - 2 : row[key]),
    (row) => countText(row[key], sourceOf(row)),
  );

const workColumns = !hasWork
  ? []
  : [
      numberColumn(
        'Work',
        'count',
        (row) => row.work,
        (row) => (row.ranOnly ? '' : countText(row.work, row.owner ?? row)),
      ),
      numberColumn('Share', 'share', workShare, (row) =>
        row.ranOnly ? '' : bar(workShare(row)),
      ),
    ];

const nameColumn = (functionOf) =>
  textColumn(
    'Function',
    'name',
    (row) => functionOf(row).name,
    (row) => link(row, functionOf(row).name, fullName(functionOf(row))),
  );
const placeColumn = textColumn('Place', 'place', placeText, (row) =>
  element('span', {title: row.file.path}, placeText(row)),
);

const coverageColumn = (title, ratioOf) =>
  numberColumn(
    title,
    'share',
    (row) => shareOf(...ratioOf(row)),
    (row) =>
      !ratioOf(row)[1]
        ? ''
        : bar(
            shareOf(...ratioOf(row)),
            ratioOf(row).map(whole).join(' / '),
            'coverage',
          ),
  );

const trips = (loop) => shareOf(loop.iterations, loop.entries);

const views = {
  Functions: {
    rows: (functions) => functions,
    table: new Table(
      [
        nameColumn((fn) => fn),
        placeColumn,
        countColumn('Entries', 'entries', (fn) => fn),
        ...workColumns,
        coverageColumn('Lines run', (fn) => [fn.linesRun, fn.lines]),
      ],
      hasWork ? 'Work' : 'Place',
    ),
  },
  Loops: {
    rows: (functions) => {
      const owners = new Set(functions);
      return data.loops.filter((loop) => owners.has(loop.owner));
    },
    table: new Table(
      [
        nameColumn((loop) => loop.owner),
        placeColumn,
        numberColumn(
          'Depth',
          'small',
          (loop) => loop.depth,
          (loop) => whole(loop.depth),
        ),
        countColumn('Entries', 'entries', (loop) => loop.owner),
        countColumn('Iterations', 'iterations', (loop) => loop.owner),
        numberColumn('Average trips', 'share', trips, (loop) =>
          averages.format(trips(loop)),
        ),
        ...workColumns.slice(1),
      ],
      'Iterations',
    ),
  },
  Files: {
    rows: (functions, isWanted) => {
      const owned = groupBy(functions, (fn) => fn.file);
      return data.files
        .filter((file) => file.page && (owned.has(file) || isWanted(file, '')))
        .map((file) => fileOf(file, owned.get(file) ?? []));
    },
    table: new Table(
      [
        textColumn(
          'File',
          'name',
          (row) => row.file.path,
          (row) => [
            link(row, baseName(row.file)),
            ' ',
            element(
              'span',
              {class: 'dim', title: row.file.path},
              row.file.path,
            ),
          ],
        ),
        ...workColumns,
        ...coverageKinds.map(([kind, title]) =>
          coverageColumn(title, (row) => row.file.coverage[kind]),
        ),
      ],
      hasWork ? 'Work' : 'File',
    ),
  },
};
if (!hasWork) {
  delete measures.Work;
  delete views.Loops;
}

const state = {measure: Object.keys(measures)[0], view: 'Functions'};

function showTabs(id, key, choices) {
  byId(id).replaceChildren(
    ...Object.keys(choices).map((name) =>
      element(
        'button',
        {
          'aria-pressed': state[key] === name,
          click: () => {
            state[key] = name;
            update();
          },
        },
        name,
      ),
    ),
  );
}

function showTreemap(functions) {
  const {legend, size, tone, detail} = measures[state.measure];
  const box = (item, name, title) => ({
    name,
    title: `${title}\n${detail(item)}`,
    size: size(item),
    detail: detail(item),
    href: addressOf(item),
  });
  byId('legend').textContent = legend;
  byId('treemap').className = state.measure.toLowerCase();
  drawTreemap(
    byId('treemap'),
    filesOf(functions.filter(size)).map((item) => ({
      ...box(item, baseName(item.file), item.file.path),
      tiles: item.functions.map((fn) => ({
        ...box(fn, tightName(fn), fullName(fn)),
        tone: tone(fn),
      })),
    })),
  );
}

function update() {
  const words = byId('search').value.toLowerCase().split(/\s+/).filter(Boolean);
  const hideSystem = byId('hide-system').checked;
  const isWanted = (file, name) =>
    !(hideSystem && file.system) &&
    words.every((word) => `${name} ${file.path}`.toLowerCase().includes(word));
  const functions = data.functions.filter((fn) =>
    isWanted(fn.file, fullName(fn)),
  );

  showTabs('measures', 'measure', measures);
  showTabs('views', 'view', views);
  const {table, rows} = views[state.view];
  table.show(byId('table'), rows(functions, isWanted));
  showTreemap(functions);
}

function showRuns() {
  const runs =
    sum(data.executions, (each) => each.runs) + BigInt(data.unlistedRuns);
  const lines = data.executions.map(
    (each) => `${counted(each.runs, 'run')} of ${each.command}`,
  );
  byId('runs').append(
    lines.length < 2
      ? lines.join('')
      : element(
          'details',
          {},
          element('summary', {}, counted(runs, 'run')),
          lines.map((line) => element('div', {}, line)),
        ),
  );
}

showRuns();
showTotals(
  whole(data.work),
  data.files.map((file) => file.coverage).filter(Boolean),
);
byId('search').addEventListener('input', update);
byId('hide-system').addEventListener('input', update);
addEventListener('resize', update);
// Going back to the page restores the search box after this script has run.
addEventListener('pageshow', () => {
  if (byId('search').value || byId('hide-system').checked) update();
});
addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target === byId('search')) return;
  event.preventDefault();
  byId('search').focus();
});
update();
