// The hints after a line of source: its callers, loops, branches and calls.
'use strict';

const mostHints = 6;

const hint = (attributes, ...children) =>
  element('span', {class: 'hint', ...attributes}, ...children);

const isCondition = (branch) => branch.arms[0].label === 'true';
const firstCase = ({label}) => label.replace(/,.*/, ', …');

// As in "never false" or "2 of 5 ways taken".
function waysTaken(branch) {
  if (!branch.count) return 'never reached';
  const untaken = branch.arms.filter((arm) => !arm.count);
  if (untaken.length === 1) return `never ${firstCase(untaken[0])}`;
  const {length} = branch.arms;
  return `${length - untaken.length} of ${length} ways taken`;
}

// As in "30.0% true", after a bar.
function waySplit(branch) {
  const [arm] = isCondition(branch)
    ? branch.arms
    : largestFirst(branch.arms, (each) => each.count);
  const share = shareOf(arm.count, branch.count);
  return [
    element('span', {class: 'split', style: `--taken:${share}`}),
    `${percent(share)} ${firstCase(arm)}`,
  ];
}

// Where a line has several branches, each hint names its own operand.
function branchHint(branch, index, all) {
  const {missesArm} = lineCounts.get(branch.line) ?? {};
  const isPartial =
    showsCoverage() && missesArm && branch.arms.some((arm) => !arm.count);
  const armText = (arm) => `${arm.label}: ${countText(arm.count, branch)}`;
  const operand = branch.text ?? `column ${branch.column}`;
  return hint(
    {
      class: isPartial ? 'hint partial' : 'hint',
      title: [operand, ...branch.arms.map(armText)].join('\n'),
    },
    all.length > 1 ? [element('kbd', {}, operand), ' '] : undefined,
    isPartial || branch.ranOnly || !branch.count
      ? waysTaken(branch)
      : waySplit(branch),
  );
}

const decisionHint = (decision) =>
  hint(
    {
      class: missed(shownOf(decision)) ? 'hint partial' : 'hint',
      title: decision.text,
    },
    `${data.mcdcTitle} ${ratioTitle(shownOf(decision))}`,
  );

// A line that never ran says enough.
const decisionHintsAt = (line) =>
  Number(lineCounts.get(line)?.count) ? decisionsAt(line).map(decisionHint) : [];

const loopHint = (loop) =>
  hint(
    {
      title:
        `${countText(loop.iterations, loop)} iterations in ` +
        `${countText(loop.entries, loop)} entries`,
    },
    `↻ ${tripsText(loop)} trips`,
  );

// The instances of a template would all have the same hint, so they get one.
function callHints(arrow, calls = [], otherEnd, linkOf) {
  const keyOf = (call) =>
    `${locationText(otherEnd(call))} ${tightName(otherEnd(call))}`;
  return mergeCalls(calls, keyOf).map((call) =>
    hint(
      {title: `Calls: ${countText(call.count, call)}`},
      arrow,
      linkOf(call, tightName),
    ),
  );
}

// As in "590 ms, 295 ns each", where a line has a hundredth of the time.
function timeHints(count = {}) {
  const isNotable = (time = 0) =>
    time && shareOf(time, measureNamed('Time').total) >= 0.01;
  const each = timeOfEach(count.inclusiveTime, count.count);
  const waited = () => timeText(count.byWaiting, 1, measureNamed('Waiting'));
  return [
    isNotable(count.inclusiveTime) &&
      hint(
        {title: 'Sampled CPU time, with what the line calls'},
        `${timeText(count.inclusiveTime)}${each && `, ${each} each`}`,
      ),
    isNotable(count.byWaiting) &&
      hint({title: 'Sampled time that threads were blocked'}, `waits ${waited()}`),
  ].filter(Boolean);
}

function costHintsAt(line, branches) {
  const callers = functionsByLine
    .get(line)
    ?.flatMap((fn) => callsByCallee.get(fn) ?? []);
  const callees = callsByLine.get(line)?.filter((call) => call.target);
  return [
    ...timeHints(lineCounts.get(line)),
    ...loopsAt(line).map(loopHint),
    ...branches,
    ...callHints('→ ', callees, (call) => call.target, calleeLink),
    ...callHints('← ', callers, (call) => call.owner, callerLink),
  ];
}

// The panel has those that a long list leaves out.
function hintsAt(line) {
  const branches = branchesAt(line).map(branchHint);
  const all = showsCoverage()
    ? [...decisionHintsAt(line), ...branches]
    : costHintsAt(line, branches);
  if (all.length <= mostHints) return all;
  // Branches that were never taken are the last to go.
  const kept = new Set(
    largestFirst(all, (each) => each.matches('.partial')).slice(
      0,
      mostHints - 1,
    ),
  );
  const more = `${all.length - kept.size} more`;
  return [
    ...all.filter((each) => kept.has(each)),
    hint({}, element('a', {href: lineAddress(line)}, more)),
  ];
}
