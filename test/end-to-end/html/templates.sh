#!/bin/bash
# The instances of a template share their lines, and are named by their arguments.
# Each operand of a condition has its own figure.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/html/browser.bash
. "$ROOT/test/end-to-end/html/browser.bash"

cat > sign.cpp << 'END'
template <class T, class Tag> int sign(T x) {
  if (x < 0 || x > 2) return -1;
  return 1;
}
template <class T> struct ATagWithSoLongANameThatNoLabelHasSpaceForItTwice {};
using Long = ATagWithSoLongANameThatNoLabelHasSpaceForItTwice<char>;
template <class T> int call(T x) { return sign<T, Long>(x); }
int main() { return call(-1) + call(1.0) + call(2.0) + call(3.0); }
END
profc++ sign.cpp -o sign
./sign
profread html -o report

browse << 'END'
page.open("report/source/*.html", "#L2")
expect(page.texts(".selected :is(.count, .hint)"), "4|x < 0 25.0% true|x > 2 33.3% true")
expect(page.texts("[aria-label^=Branch] h2"), "Branch at 2:7: x < 0|Branch at 2:16: x > 2")
tag = "ATagWithSoLongANameThatNoLabelHasSpaceForItTwice<>"
expect(page.texts("#panel summary span"), f"sign<double, {tag}>|3|sign<int, {tag}>|1")
END
