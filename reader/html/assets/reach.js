// The part of a source page's panel that says which labels reached a line.
'use strict';

const labelsByLine = new Map(data.labelled.map((each) => [each.line, each]));

function labelSection(line) {
  const reached = labelsByLine.get(line);
  if (!reached) return undefined;
  const {total, most} = reached;
  const cut = total > most.length ? `; the ${most.length} that ran it most` : '';
  return section(`Reached by ${counted(total, 'label')}${cut}`, most, ({label, count}) =>
    item(
      element('span', {}, breakable(data.labels[label].name)),
      element('span', {}, countText(count, reached)),
    ),
  );
}
