// The flame graph, drawn from the top down. A frame is a function on one stack,
// as wide as the least that it can cost with its callees.
// The setting `stack` names the frame that fills
// the width, by the indices of the functions that lead to it, as in "7.31.4".
'use strict';

const frameHeight = 19;
const narrowestFrame = 3;

// Besides the functions, a frame may be of a library call, or stand for callers
// that are not known.
const frameOwners = [...data.functions, ...data.libraryCalls];
const frameOwnerIndices = new Map(frameOwners.map((fn, index) => [fn, index]));

// The data lists each frame after its caller, with its depth. A hidden function
// has no frame, so its cost shows as its caller's own.
function buildFrames() {
  const root = {cost: 0, callees: new Map()};
  const stack = [root];
  for (const {index, depth, cost, most} of data.frames) {
    const fn = frameOwners[index];
    const caller = stack[depth];
    if (!depth) root.cost += Number(cost);
    if (fn.file && isHiddenSystem(fn.file)) {
      stack[depth + 1] = caller;
      continue;
    }
    if (!caller.callees.has(fn))
      caller.callees.set(fn, {fn, caller, cost: 0, most: 0, callees: new Map()});
    stack[depth + 1] = caller.callees.get(fn);
    stack[depth + 1].cost += Number(cost);
    stack[depth + 1].most += Number(most ?? cost);
  }
  return root;
}

// The frames from the root to the enlarged one.
function enlargedStack(root) {
  const stack = [root];
  for (const index of state.stack?.split('.') ?? []) {
    const frame = stack.at(-1).callees.get(frameOwners[index]);
    if (frame) stack.push(frame);
  }
  return stack;
}

function stackSetting(frame) {
  const indices = [];
  for (let each = frame; each.fn; each = each.caller)
    indices.unshift(frameOwnerIndices.get(each.fn));
  return indices.join('.');
}

// A click enlarges a frame. On the enlarged one, it opens the source.
function frameLink(frame, {x, depth, width}, kind) {
  const {fn} = frame;
  const isEnlarged = kind === 'enlarged';
  const opensSource = isEnlarged && fn?.file?.page;
  const share = rangeText(frame.cost, frame.most ?? frame.cost);
  const names = fn ? namesOf(fn) : ['all'];
  const wordings = [...names.map((name) => `${name} · ${share}`), names.at(-1)];
  const where = fn?.file ? locationText(fn) : 'not counted code';
  return element(
    'a',
    {
      class: `frame ${kind}`,
      'aria-current': isEnlarged || undefined,
      href: opensSource
        ? sourceAddress(fn)
        : fragmentWith({stack: stackSetting(frame)}),
      title: fn && `${fullName(fn)}\n${where}\n${share} with callees`,
      style:
        `left:${x}px;top:${depth * frameHeight}px;width:${width}px;` +
        `--tone:${fn?.file ? 0.15 + 0.85 * costFigure(fn).tone : 0}`,
    },
    width < 36 ? undefined : fittingLabel(wordings, width),
    opensSource ? ` · open ${where}` : undefined,
  );
}

// Functions that the search or the folder leaves out are drawn in grey.
function drawFlameGraph(container, {functions}) {
  const wanted = new Set(functions);
  const kindOf = ({fn}) => {
    if (fn.file) return wanted.has(fn) ? 'wanted' : 'unwanted';
    return matchesSearch(fullName(fn)) ? 'library' : 'unwanted';
  };
  const stack = enlargedStack(buildFrames());
  const width = container.clientWidth;
  const scale = width / stack.at(-1).cost;
  const elements = stack.map((frame, depth) =>
    frameLink(
      frame,
      {x: 0, depth, width},
      frame === stack.at(-1) ? 'enlarged' : 'caller',
    ),
  );

  // The loop also visits what it appends, and so goes level by level.
  const callers = [{frame: stack.at(-1), x: 0, depth: stack.length - 1}];
  for (const caller of callers) {
    let {x} = caller;
    const callees = caller.frame.callees.values();
    for (const frame of largestFirst(callees, (each) => each.cost)) {
      const box = {
        frame,
        x,
        depth: caller.depth + 1,
        width: frame.cost * scale,
      };
      if (box.width < narrowestFrame) break;
      elements.push(frameLink(frame, box, kindOf(frame)));
      callers.push(box);
      x += box.width;
    }
  }
  fillGroup(container, elements);
  container.scrollTop = (stack.length - 4) * frameHeight;
}
