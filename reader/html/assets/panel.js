// The panel beside the source: the chosen line, its function with callers and
// callees, and a summary of the file.
'use strict';

const item = (label, value) =>
  element('div', {class: 'item'}, element('span', {}, label), value);

// A count, with a bar for its share of a whole unless it is only "ran" or "never".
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
      click: () => {
        const rest = element(
          'div',
          {tabindex: -1},
          entries.slice(few).map(itemOf),
        );
        more.replaceWith(rest);
        (membersOf(rest)[0] ?? rest).focus();
      },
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
  const where = `Branch at ${branch.line}:${branch.column}`;
  return section(
    branch.text ? `${where}: ${branch.text}` : where,
    arms,
    (arm) => item(arm.label, countBar(arm.count, branch.count, branch)),
  );
}

// As in "a is true, c is false". A condition that is not evaluated is left out.
const vectorText = ({conditions}, {values}) =>
  conditions
    .map(({text}, index) => [text, values[index]])
    .filter(([, letter]) => letter !== '-')
    .map(([text, letter]) => `${text} is ${letter === 'T'}`)
    .join(', ');

function decisionSections(decision) {
  const verdict = ({counts, shown}) =>
    !counts ? 'does not count' : shown ? 'shown' : 'missing';
  return [
    section(
      `${data.mcdcTitle} at ${decision.line}:${decision.column}: ${decision.text}`,
      decision.conditions,
      (each) => item(each.text, element('span', {}, verdict(each))),
    ),
    decision.obstacle &&
      section('Not measured', [decision.obstacle], (text) => item(text)),
    section('Tests still needed', decision.needed, (vector) =>
      element('p', {}, vectorText(decision, vector)),
    ),
  ];
}

const factSection = (title, facts) =>
  section(title, facts, ([name, value]) =>
    item(name, element('span', {}, value)),
  );

const loopSection = (loop) =>
  factSection(`Loop at ${loop.line}${loop.column ? `:${loop.column}` : ''}`, [
    ['Entries', countText(loop.entries, loop)],
    ['Iterations', countText(loop.iterations, loop)],
    ['Average trips', tripsText(loop)],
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
          element('span', {class: 'dim'}, locationText(call)),
        ],
  );
}

const costBar = (cost) =>
  bar(shareOf(cost, data.cost), undefined, {title: whole(cost)});

const functionFacts = (fn) => [
  fn.fullName && element('p', {class: 'full-name'}, breakable(fn.fullName)),
  ...(fn.ranOnly
    ? []
    : [
        item(data.measure, costBar(fn.cost)),
        item(
          element('span', {title: data.inclusiveMeaning}, 'Inclusive'),
          inclusiveBar(fn),
        ),
      ]),
  callersSection(fn),
  callSection('Calls', calleesOf(fn), calleeLink),
];

// The instances of a template are named by the arguments that tell them apart.
function functionSection(line) {
  const instances = functionsAround(line);
  const isAlone = instances.length === 1;
  const details = (fn) =>
    element(
      'details',
      {open: isAlone && !showsCoverage() ? '' : undefined},
      element(
        'summary',
        {title: fullName(fn)},
        element('span', {}, breakable(fn.name)),
        element('span', {title: 'Entries'}, countText(fn.entries, fn)),
      ),
      functionFacts(fn),
    );
  const title = isAlone ? 'Function' : `${whole(instances.length)} instances`;
  return section(`${title}, with entries`, instances, details, 30);
}

const functionLink = (fn) => sourceLink(fn, fn.name, fullName(fn));
const lineLink = ({line, last = line}) => [
  element(
    'a',
    {href: lineAddress(line)},
    line === last ? line : `${line}–${last}`,
  ),
  ' ',
  element('span', {class: 'excerpt'}, lineText(line).trim()),
];

const costSummary = () => [
  section('Hottest lines of the file', hottestLines, (count) =>
    item(lineLink(count), costBar(count.cost)),
  ),
  section('Hottest functions of the file', costliest(ownFunctions), (fn) =>
    item(functionLink(fn), costBar(fn.cost)),
  ),
];

const coverageSummary = () => [
  section('Lines that never ran', data.missedLines, (range) =>
    item(lineLink(range)),
  ),
  section('Lines with a branch never taken', partialLines, (count) =>
    item(lineLink(count)),
  ),
  section(
    'Decisions that need a test',
    data.decisions.filter((each) => missed(shownOf(each))),
    ({line}) => item(lineLink({line})),
  ),
  section('Functions that never ran', data.missedFunctions, ({owner}) =>
    item(functionLink(owner)),
  ),
];

function showPanel(line) {
  const sections = [
    ...loopsAt(line).map(loopSection),
    ...(showsCoverage() ? decisionsAt(line).flatMap(decisionSections) : []),
    ...branchesAt(line).map(branchSection),
    callSection(`Calls on line ${line}`, callsAt(line), calleeLink),
    labelSection(line),
    functionSection(line),
    ...(showsCoverage() ? coverageSummary() : costSummary()),
  ];
  fillGroup(byId('panel'), sections.filter(Boolean));
  byId('panel').scrollTop = 0;
}
