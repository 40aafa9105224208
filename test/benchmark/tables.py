"""Writes Markdown tables, and puts them into the page of figures."""
import re
import statistics


def with_mean(row):
    return {**row, "mean": statistics.geometric_mean(row.values())}


def markdown(corner, rows):
    """Returns {row: {column: figure}} as a table."""
    columns = list(next(iter(rows.values())))
    lines = [f"| {corner} | " + " | ".join(columns) + " |",
             "|---|" + "--:|" * len(columns)]
    for name, row in rows.items():
        figures = (f"{row[column]:.2f}" for column in columns)
        lines.append(f"| {name} | " + " | ".join(figures) + " |")
    return "\n".join(lines) + "\n"


def replace_in(page, part, table):
    """Replaces the first table below the heading that ends in (`part`)."""
    pattern = rf"^(#+ [^\n]*\(`{part}`\)\n(?:[^|#\n][^\n]*\n|\n)*)(?:\|[^\n]*\n)+"
    text, found = re.subn(pattern, lambda match: match[1] + table,
                          page.read_text(), flags=re.M)
    if not found:
        raise SystemExit(f"{page} has no table for '{part}'")
    page.write_text(text)
