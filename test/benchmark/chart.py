"""Draws the README's chart."""
from xml.sax.saxutils import escape

COLOURS = ["#1a7f5a", "#8b95a1", "#c3c9d0"]
LEFT, TOP, BAR, GAP, SPAN, LIMIT = 90, 52, 12, 10, 520, 100


def text(x, y, words, more=""):
    return f'<text x="{x:.0f}" y="{y}" {more}>{escape(words)}</text>'


def box(x, y, width, colour):
    return (f'<rect x="{x}" y="{y}" width="{width:.0f}" height="{BAR - 1}" '
            f'fill="{colour}"/>')


def draw(rows):
    """Returns an SVG of {way: {workload: ratio}}, as time added."""
    parts = [text(10, 18, "CPU time added to the plain -O2 build",
                  'font-weight="bold" font-size="13"')]
    for index, (way, colour) in enumerate(zip(rows, COLOURS)):
        parts += [box(LEFT + 190 * index, 28, BAR, colour),
                  text(LEFT + 190 * index + BAR + 4, 38, way)]
    y = TOP
    for workload in next(iter(rows.values())):
        parts.append(text(LEFT - 8, y + 22, workload, 'text-anchor="end"'))
        for row, colour in zip(rows.values(), COLOURS):
            added = 100 * (row[workload] - 1)
            width = max(1, min(added, LIMIT) * SPAN / LIMIT)
            cut = " (bar cut)" if added > LIMIT else ""
            parts += [box(LEFT, y, width, colour),
                      text(LEFT + width + 4, y + 10, f"{added:.0f}%{cut}")]
            y += BAR
        y += GAP
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{y}" '
            'font-family="sans-serif" font-size="11" fill="#24292f">\n'
            '<rect width="100%" height="100%" fill="white"/>\n'
            + "\n".join(parts) + "\n</svg>\n")
