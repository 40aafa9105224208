// What is known of each line and function of a source page. The instances of a
// template share their lines, so their branches, loops and calls are summed.
'use strict';

const ownFile = data.files[0];
const ownFunctions = data.functions.filter((fn) => fn.lastLine);
const lineCounts = new Map(data.lines.map((each) => [each.line, each]));

const byLine = (items) => groupBy(items, (item) => item.line);
const functionsByLine = byLine(ownFunctions);
const branchesByLine = byLine(data.branches);
const decisionsByLine = byLine(data.decisions);
const loopsByLine = byLine(data.loops);
const callsByLine = byLine(data.calls.filter((call) => call.file === ownFile));
const callsByCaller = groupBy(data.calls, (call) => call.owner);
const callsByCallee = groupBy(data.calls, (call) => call.target);

// Merges the items that have one key. The result has the qualifiers of them all.
function merge(items = [], keyOf, totalsOf) {
  return [...groupBy(items, keyOf).values()].map((parts) => {
    const any = (qualifier) => parts.some((part) => part.owner[qualifier]);
    return {
      ...parts[0],
      ...totalsOf(parts),
      ranOnly: any('ranOnly'),
      lowerBound: any('lowerBound'),
      approximate: any('approximate'),
    };
  });
}

function mergeCalls(calls, keyOf) {
  const merged = merge(calls, keyOf, (parts) => ({
    count: sum(parts, (call) => call.count),
  }));
  return largestFirst(merged, (call) => (call.ranOnly ? 0 : call.count));
}

const calleeKey = (call) => call.target ?? call.name;
const callsAt = (line) => mergeCalls(callsByLine.get(line), calleeKey);
const calleesOf = (fn) => mergeCalls(callsByCaller.get(fn), calleeKey);
const callersOf = (fn) =>
  mergeCalls(
    callsByCallee.get(fn),
    (call) => `${call.file.path}:${call.line}:${fullName(call.owner)}`,
  );

// One macro can put several branches at one column of one function, and those
// must stay apart. Profiles of version 1 have no ordinal to tell them by.
function branchesAt(line) {
  const seen = new Map();
  const keyOf = (branch) => {
    const shape = [
      branch.column,
      branch.ordinal,
      ...branch.arms.map((arm) => arm.label),
    ].join();
    const before = seen.get(branch.owner) ?? [];
    seen.set(branch.owner, [...before, shape]);
    return `${shape} ${before.filter((other) => other === shape).length}`;
  };
  return merge(branchesByLine.get(line), keyOf, (parts) => {
    const arms = parts[0].arms.map(({label}, index) => ({
      label,
      count: sum(parts, (part) => part.arms[index].count),
    }));
    return {arms, count: sum(arms, (arm) => arm.count)};
  });
}

const decisionsAt = (line) => decisionsByLine.get(line) ?? [];

// How many of a decision's conditions were shown to decide alone, and of how many.
function shownOf({conditions}) {
  const counted = conditions.filter((each) => each.counts);
  return [counted.filter((each) => each.shown).length, counted.length];
}

const loopsAt = (line) =>
  merge(
    loopsByLine.get(line),
    (loop) => [loop.column, loop.ordinal, loop.depth].join(),
    (parts) => ({
      entries: sum(parts, (loop) => loop.entries),
      iterations: sum(parts, (loop) => loop.iterations),
    }),
  ).filter((loop) => !loop.ranOnly);

// The innermost functions around a line, or around the next code after it:
// several, if they are instances.
function functionsAround(line) {
  const code = line && data.lines.find((each) => each.line >= line)?.line;
  const inner = ownFunctions.findLast(
    (fn) => fn.line <= code && code <= fn.lastLine,
  );
  return largestFirst(
    functionsByLine.get(inner?.line) ?? [],
    (fn) => fn.entries,
  );
}

// NameOf is tightName where there is little space.
const ownName = (fn) => fn.name;
const calleeLink = (call, nameOf = ownName) =>
  call.target
    ? sourceLink(call.target, nameOf(call.target), fullName(call.target))
    : element('span', {}, call.name ?? 'indirect call');
const callerLink = (call, nameOf = ownName) =>
  sourceLink(
    call,
    nameOf(call.owner),
    `${fullName(call.owner)}\n${locationText(call)}`,
  );
