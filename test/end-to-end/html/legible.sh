#!/bin/bash
# Names, the panel and all hints can be read in a narrow window, and labels in both themes.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/html/browser.bash
. "$ROOT/test/end-to-end/html/browser.bash"

cat > wide.c << 'END'
int a_function_with_a_rather_long_name(int x) { return x; }
int main(int first_operand, char **second_operand) { return first_operand > 1 || !second_operand || !*second_operand || first_operand < 0 || a_function_with_a_rather_long_name(0); }
END
profcc wide.c -o wide
./wide
profread html -o report

browse << 'END'
def is_whole(selector):
    """Whether scrolling can bring all of each element into sight."""
    return page.js(f"""findAll('{selector}').every((node) => {{
      node.scrollIntoView({{block: 'nearest', inline: 'end'}});
      const {{right, bottom}} = [...node.getClientRects()].at(-1);
      return node.contains(document.elementFromPoint(right - 4, bottom - 4));
    }})""")

for width in 1280, 800, 400:
    page.resize(width)
    page.open("report/index.html")
    assert is_whole("td.name a") and page.js("document.body.scrollWidth <= innerWidth"), width
    page.open("report/source/*.html", "#L2")
    expect(page.count("[data-line='2'] .hint"), 6)  # Five operands and a call.
    assert is_whole(".hint") and is_whole("#panel h2"), width
    page.open("report/index.html", "#mode=coverage&sort=branches-taken")
    assert page.js("findAll('th').every((node) => node.scrollWidth <= node.clientWidth)"), width

page.open("report/index.html")
for theme in "light", "dark":
    page.theme(theme)
    page.settle()
    text, tile = page.js("""[['.tile div + div', 'color'], ['.tile', 'backgroundColor']].map(([selector, key]) => {
      const canvas = new OffscreenCanvas(1, 1).getContext('2d');
      canvas.fillStyle = getComputedStyle(find(selector))[key];
      canvas.fillRect(0, 0, 1, 1);
      const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((c) => ((c / 255 + 0.055) / 1.055) ** 2.4);
      return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    })""")
    assert max(text / tile, tile / text) >= 4.5, theme  # The contrast that WCAG asks for.
    expect(page.js("getComputedStyle(find('.tile div + div')).opacity"), "1")
END
