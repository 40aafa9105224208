// The panel beside the source: the chosen line, its function with callers and
// callees, and the hottest places of the file.
'use strict';

const item = (label, value) =>
  element('div', {class: 'item'}, element('span', {}, label), value);

// A count, with a bar for its share of a whole unless it is only a flag.
const countBar = (count, total, source) =>
  source.ranOnly
    ? element('span', {}, countText(count, source))
    : bar(shareOf(count, total), countText(count, source));

// Shows the first few entries, and the rest on request.
function section(title, entries, itemOf, few = 8) {
  if (!entries.length) return undefined;
  const more = element(
    'button',
    {
      click: () =>
        more.replaceWith(element('div', {}, entries.slice(few).map(itemOf))),
    },
    `${whole(entries.length - few)} more`,
  );
  return element(
    'section',
    {'aria-label': title},
    element('h2', {}, title),
    entries.slice(0, few).map(itemOf),
    entries.length > few ? more : undefined,
  );
}

function callSection(title, calls, labelOf) {
  const total = sum(
    calls.filter((call) => !call.ranOnly),
    (call) => call.count,
  );
  return section(title, calls, (call) =>
    item(labelOf(call), countBar(call.count, total, call)),
  );
}

function branchSection(branch) {
  const arms =
    branch.arms.length > 2
      ? largestFirst(branch.arms, (arm) => arm.count)
      : branch.arms;
  return section(`Branch at ${branch.line}:${branch.column}`, arms, (arm) =>
    item(arm.label, countBar(arm.count, branch.count, branch)),
  );
}

const factSection = (title, facts) =>
  section(title, facts, ([name, value]) =>
    item(name, element('span', {}, value)),
  );

const loopSection = (loop) =>
  factSection(`Loop at ${loop.line}`, [
    ['Entries', countText(loop.entries, loop)],
    ['Iterations', countText(loop.iterations, loop)],
    ['Average trips', averages.format(shareOf(loop.iterations, loop.entries))],
  ]);

function callersSection(fn) {
  const calls = callersOf(fn);
  if (Number(fn.unexplained)) calls.push({...fn, count: fn.unexplained});
  return callSection('Called from', calls, (call) =>
    !call.owner
      ? 'indirectly or from outside'
      : [
          callerLink(call),
          ' ',
          element('span', {class: 'dim'}, placeText(call)),
        ],
  );
}

const functionDetails = (fn, index) =>
  element(
    'details',
    {open: index ? undefined : ''},
    element('summary', {title: fullName(fn)}, tightName(fn)),
    fn.fullName && element('p', {class: 'full-name'}, fn.fullName),
    item('Entries', element('span', {}, countText(fn.entries, fn))),
    fn.ranOnly ? undefined : item('Work', bar(shareOf(fn.work, data.work))),
    callersSection(fn),
    callSection('Calls', calleesOf(fn), calleeLink),
  );

function fileSections() {
  const workBar = (each) => bar(shareOf(each.work, data.work));
  const heaviest = (items) =>
    largestFirst(
      items.filter((each) => Number(each.work)),
      (each) => each.work,
    );
  const functionLink = (fn) => link(fn, tightName(fn), fullName(fn));
  const lineLink = ({line}) => [
    element('a', {href: `#L${line}`}, String(line)),
    ' ',
    lineText(line).trim(),
  ];
  return [
    section(
      'Hottest lines of the file',
      heaviest(data.lines).slice(0, 50),
      (count) => item(lineLink(count), workBar(count)),
    ),
    section('Hottest functions of the file', heaviest(ownFunctions), (fn) =>
      item(functionLink(fn), workBar(fn)),
    ),
    section(
      'Functions that never ran',
      ownFunctions.filter((fn) => !Number(fn.entries)),
      (fn) => item(functionLink(fn)),
    ),
  ];
}

const fileSummary = element('div', {}, fileSections());

function showPanel(line) {
  byId('panel').replaceChildren(
    element(
      'div',
      {},
      loopsAt(line).map(loopSection),
      branchesAt(line).map(branchSection),
      callSection(`Calls on line ${line}`, callsAt(line), calleeLink),
      functionsAround(line).slice(0, 200).map(functionDetails),
      fileSummary,
    ),
  );
}
