"""Draws the README's chart."""
from xml.sax.saxutils import escape

COLOURS = ["#1a7f5a", "#8b95a1"]
BOLD = 'font-weight="bold"'
LEFT, TOP, BAR, GAP, PANEL, SPAN = 120, 46, 12, 10, 300, 240


def text(x, y, words, more=""):
    return f'<text x="{x:.0f}" y="{y}" {more}>{escape(words)}</text>'


def box(x, y, width, colour):
    return (f'<rect x="{x}" y="{y}" width="{width:.0f}" height="{BAR - 1}" '
            f'fill="{colour}"/>')


def draw_row(panels, top, most):
    """Returns the parts of panels that stand side by side, and where they end."""
    ways = next(iter(panels.values()))
    parts = [text(LEFT + PANEL * index, top + 16, title, BOLD)
             for index, title in enumerate(panels)]
    y = top + 24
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
    return parts, y


def draw(rows_of_panels):
    """Returns an SVG of [{title: {way: {program: ratio}}}], as what is added."""
    panels = [panel for row in rows_of_panels for panel in row.values()]
    most = max(ratio - 1 for panel in panels for row in panel.values()
               for ratio in row.values())
    parts = [text(10, 18, "Added to the plain -O2 build", BOLD + ' font-size="13"')]
    for index, (way, colour) in enumerate(zip(panels[0], COLOURS)):
        parts += [box(LEFT + 150 * index, 28, BAR, colour),
                  text(LEFT + 150 * index + BAR + 4, 38, way)]
    y = TOP
    for row in rows_of_panels:
        drawn, y = draw_row(row, y, most)
        parts += drawn
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{y}" '
            'font-family="sans-serif" font-size="11" fill="#24292f">\n'
            '<rect width="100%" height="100%" fill="white"/>\n'
            + "\n".join(parts) + "\n</svg>\n")
