#!/bin/bash
# --file and --exclude go by the file of a line, not by that of its function.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

printf 'one: { r = 1; }\ntwo: { r = 2; }\n' >grammar.y
cat >parser.c <<'END'
int main(int k, char **v) {
  int r = 0;
  if (k == 1)
#line 1 "grammar.y"
    r = 1;
#line 7 "parser.c"
  else
#line 2 "grammar.y"
    r = 2;
#line 11 "parser.c"
  return r - 1;
}
END
run_program profcc parser.c
for option in --file=grammar.y --exclude=parser.c; do
  expect "$(missed $option) $(figure lines $option) $(figure functions $option)" 'grammar.y:2 1/2 0/0'
  expect "$(query '[.files[].lines[].count]' $option)" '[1,0]'
done
expect "$(missed --file=parser.c)" parser.c:
