#!/bin/bash
# The instances of a template share their lines, and keep their own entries.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/html/browser.bash
. "$ROOT/test/end-to-end/html/browser.bash"

cat > sign.cpp << 'END'
template <class T> int sign(T x) {
  if (x < 0) return -1;
  return 1;
}
int main() { return sign(-1) + sign(1.0) + sign(2.0) + sign(3.0) - 2; }
END
profc++ sign.cpp -o sign
./sign
profread html -o report

browse "$(echo report/source/sign_cpp-*.html)#L2" > seen << 'END'
say(textsOf('.selected .count'), textsOf('.selected .hint'));
say(textsOf('#panel summary'), textsOf('#panel details > .item:nth-of-type(1) > :last-child'));
END
expect "$(cat seen)" $'4|25.0% true\nsign<double>|sign<int>|3|1'
