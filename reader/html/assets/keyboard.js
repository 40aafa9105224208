// A group of links or buttons, such as the rows of a table or the tiles of the
// treemap, is one stop for the Tab key. The arrow keys move within it.
'use strict';

const focusable = 'a[href], button, summary';
const isFoldedAway = (member) =>
  !member.matches('summary') && member.closest('details:not([open])');
const membersOf = (group) =>
  [...group.querySelectorAll(focusable)].filter((each) => !isFoldedAway(each));

// For each arrow: the side by which one leaves a box, the side by which one
// enters the next, the two other sides, and whether coordinates grow that way.
const arrows = {
  ArrowRight: ['right', 'left', 'top', 'bottom', 1],
  ArrowLeft: ['left', 'right', 'top', 'bottom', -1],
  ArrowDown: ['bottom', 'top', 'left', 'right', 1],
  ArrowUp: ['top', 'bottom', 'left', 'right', -1],
};

// The nearest member in an arrow's direction. One straight ahead is preferred.
function neighbourOf(member, members, [exit, entry, low, high, sign]) {
  const slack = 2;
  const here = member.getBoundingClientRect();
  let [nearest, least] = [member, Infinity];
  for (const other of members) {
    const there = other.getBoundingClientRect();
    const ahead = sign * (there[entry] - here[exit]);
    const gap = Math.max(there[low] - here[high], here[low] - there[high]);
    const distance = Math.round(ahead + 4 * Math.max(gap + slack, 0));
    if (other !== member && there.width && ahead > -slack && distance < least)
      [nearest, least] = [other, distance];
  }
  return nearest;
}

function makeTabStop(group, stop) {
  for (const member of group.querySelectorAll(focusable))
    member.tabIndex = member === stop ? 0 : -1;
}

// Replaces what a group holds. If the focus was in it, the focus stays in it.
function fillGroup(group, children) {
  const hadFocus = group.contains(document.activeElement);
  group.classList.add('key-group');
  group.replaceChildren(...children);
  const stop =
    group.querySelector('[aria-pressed=true], [aria-current], [aria-sort] *') ??
    membersOf(group)[0];
  makeTabStop(group, stop);
  if (hadFocus) stop?.focus({preventScroll: true});
}

const focusGroup = (group) => group.querySelector('[tabindex="0"]')?.focus();

// Actions maps keys to functions, which run when such a key is pressed within
// target, and return false to leave the key to the browser. Keys with a modifier
// stay the browser's, and text fields keep theirs.
function onKeys(target, actions) {
  target.addEventListener('keydown', (event) => {
    const isModified = event.altKey || event.ctrlKey || event.metaKey;
    const isTyped = event.target.type === 'search' && event.key.length === 1;
    if (isModified || isTyped || !Object.hasOwn(actions, event.key)) return;
    if (actions[event.key](event) !== false) event.preventDefault();
  });
}

function moveInGroup({target, key}) {
  const group = target.closest('.key-group');
  if (!group) return false;
  const members = membersOf(group);
  if (key in arrows) neighbourOf(target, members, arrows[key]).focus();
  else members.at(key === 'Home' ? 0 : -1).focus();
  return true;
}

for (const key of [...Object.keys(arrows), 'Home', 'End'])
  onKeys(document, {[key]: moveInGroup});
document.addEventListener('focusin', ({target}) => {
  const group = target.closest('.key-group');
  if (group && target.matches(focusable)) makeTabStop(group, target);
});
