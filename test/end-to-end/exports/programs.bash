# shellcheck shell=bash
# The programs that the exports and the HTML report are tested on.

# run_sample [PROFCC OPTIONS...]: of ten iterations, three call `rare`, seven `usual`.
run_sample() {
  cat > sample.c << 'END'
static int total;
static void rare(void) { total += 100; }
static void usual(void) { total += 1; }
void unused(int x) {
  if (x) total = 0;
}
int main(void) {
  for (int i = 0; i < 10; i++) {
    if (i < 3)
      rare();
    else
      usual();
  }
  return total != 307;
}
END
  profcc "$@" sample.c -o sample
  ./sample
}

# run_awkward: markup in a path, a name and a comment, in a file with a byte-order
# mark, CRLF, Latin-1 and an escape character. Line 4 runs 5 times.
AWKWARD_FOLDER='my <b>&amp; "dir" 日本'
run_awkward() {
  mkdir "$AWKWARD_FOLDER"
  printf '%b\r\n' \
    '\xef\xbb\xbf// caf\xe9 </script><img src=x> {{data}} &lt; \x1b[31m' \
    'template <class T> struct Box {' \
    '\tbool operator<(const Box &) const {' \
    '\t\treturn true;' \
    '\t}' \
    '};' \
    'int main() { for (int i = 0; i < 5; i++) (void)(Box<int>() < Box<int>()); }' \
    > "$AWKWARD_FOLDER/a&\"é.cpp"
  profc++ "$AWKWARD_FOLDER"/*.cpp -o awkward
  ./awkward '</script><img src=x>'
}

# xpath FILE EXPRESSION: its value as a string.
xpath() {
  xmllint --xpath "string($2)" "$1"
}

# run_callers: `often` makes three of the four calls of `leaf`, and `seldom` one.
# It has no loop, so each call costs the same. `even` and `odd` call each other.
run_callers() {
  cat > callers.c << 'END'
volatile int sink;
void leaf(void) {
#define TEN(step) step step step step step step step step step step
  TEN(TEN(sink = 1;))
}
void often(void) { leaf(); leaf(); leaf(); }
void seldom(void) { leaf(); }
int odd(int n);
int even(int n) { return n ? odd(n - 1) : 0; }
int odd(int n) { return even(n - 1); }
int main(void) { often(); seldom(); return even(4); }
END
  profcc callers.c -o callers
  ./callers
}

# run_namesakes: a.c and b.c each have a static function `helper`.
run_namesakes() {
  local name
  for name in a b; do
    echo "static int helper(int n) { return n; } int $name(void) { return helper(0); }" > $name.c
  done
  echo 'int a(void), b(void); int main(void) { return a() + b(); }' > main.c
  profcc main.c a.c b.c -o namesakes
  ./namesakes
}

# total KEY [PROFREAD OPTIONS...]: the work or the cost of the functions.
total() {
  profread functions --json "${@:2}" | jq "[.functions[].$1] | add"
}
