"""Draws the README's chart."""
from xml.sax.saxutils import escape

COLOURS = ["#1a7f5a", "#8b95a1"]
LEFT, TOP, BAR, GAP, PANEL, SPAN = 120, 70, 12, 10, 300, 240


def text(x, y, words, more=""):
    return f'<text x="{x:.0f}" y="{y}" {more}>{escape(words)}</text>'


def box(x, y, width, colour):
    return (f'<rect x="{x}" y="{y}" width="{width:.0f}" height="{BAR - 1}" '
            f'fill="{colour}"/>')


def draw(panels):
    """Returns an SVG of {title: {way: {program: ratio}}}, as what is added."""
    ways = next(iter(panels.values()))
    most = max(ratio - 1 for rows in panels.values() for row in rows.values()
               for ratio in row.values())
    bold = 'font-weight="bold"'
    parts = [text(10, 18, "Added to the plain -O2 build", bold + ' font-size="13"')]
    for index, (way, colour) in enumerate(zip(ways, COLOURS)):
        parts += [box(LEFT + 150 * index, 28, BAR, colour),
                  text(LEFT + 150 * index + BAR + 4, 38, way)]
    for index, title in enumerate(panels):
        parts.append(text(LEFT + PANEL * index, TOP - 8, title, bold))
    y = TOP
    for program in next(iter(ways.values())):
        parts.append(text(LEFT - 8, y + 16, program, 'text-anchor="end"'))
        for way, colour in zip(ways, COLOURS):
            for index, rows in enumerate(panels.values()):
                x, added = LEFT + PANEL * index, rows[way][program] - 1
                width = max(1, added * SPAN / most)
                parts += [box(x, y, width, colour),
                          text(x + width + 4, y + 10, f"{round(100 * added)}%")]
            y += BAR
        y += GAP
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{y}" '
            'font-family="sans-serif" font-size="11" fill="#24292f">\n'
            '<rect width="100%" height="100%" fill="white"/>\n'
            + "\n".join(parts) + "\n</svg>\n")
