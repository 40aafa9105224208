// Colours comments, strings and keywords. It uses highlights rather than
// elements, so that the text stays whole for searching and selecting.
'use strict';

const syntaxKeywords =
  'break case catch co_await co_return co_yield continue ' +
  'default do else for goto if return switch throw try while';
const syntaxToken = new RegExp(
  [
    String.raw`(?<comment>//.*|/\*[^]*?(?:\*/|$))`,
    String.raw`(?<string>"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]*|[^'\\\n])')`,
    String.raw`(?<keyword>\b(?:${syntaxKeywords.replaceAll(' ', '|')})\b)`,
  ].join('|'),
  'g',
);

// Whether a text ends inside a comment, given whether it starts in one. Each
// token is passed to visit as (kind, start, end).
function scanSyntax(text, startsInComment, visit = () => {}) {
  const opening = startsInComment ? '/*' : '';
  let endsInComment = false;
  for (const match of (opening + text).matchAll(syntaxToken)) {
    const kind = Object.keys(match.groups).find((name) => match.groups[name]);
    const start = match.index - opening.length;
    visit(kind, Math.max(start, 0), start + match[0].length);
    endsInComment = match[0].startsWith('/*') && !match[0].endsWith('*/');
  }
  return endsInComment;
}

// Returns a function that colours the text node of that index.
function syntaxColourer(nodes) {
  if (!CSS.highlights) return () => {};
  for (const kind of ['comment', 'string', 'keyword'])
    CSS.highlights.set(kind, new Highlight());

  const startsInComment = [false];
  return (index) => {
    for (let known = startsInComment.length - 1; known < index; ++known)
      startsInComment.push(
        scanSyntax(nodes[known].data, startsInComment[known]),
      );
    const node = nodes[index];
    scanSyntax(
      node.data,
      startsInComment[index],
      (kind, startOffset, endOffset) =>
        CSS.highlights.get(kind).add(
          new StaticRange({
            startContainer: node,
            startOffset,
            endContainer: node,
            endOffset,
          }),
        ),
    );
  };
}
