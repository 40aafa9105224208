// Chooses the longest wording that a tile or a frame has room for.
'use strict';

const ruler = new OffscreenCanvas(0, 0).getContext('2d');
ruler.font = '12px system-ui, sans-serif'; // As #picture in overview.css.
const labelPadding = 12;

// Whether the text fits a box without a break inside a word.
function fits(text, boxWidth, lines = 1) {
  const width = boxWidth - labelPadding;
  let [line, used] = [1, 0];
  for (const word of wordsOf(text)) {
    const needed = ruler.measureText(word).width;
    if (needed > width) return false;
    if (used + needed > width) [line, used] = [line + 1, 0];
    used += needed;
  }
  return line <= lines;
}

// Wordings are longest first. If none fits, the style sheet cuts the last.
const fittingLabel = (wordings, boxWidth, lines) =>
  wordings.find((text) => fits(text, boxWidth, lines)) ?? wordings.at(-1);

const namesOf = (fn) => [fn.name, tightName(fn), fn.bareName ?? tightName(fn)];
