#!/bin/bash
# coverage totals lines, functions and branches, and --fail-under sets the exit status.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

write_tally
profcc tally.c -o tally
./tally 1
# Of the 13 lines with code, 3 and 8 do not run, and one arm of 6 is not taken.
profread coverage >list
has_row list '11/13 84.6% 3/4 75.0% 5/6 83.3% Total'
expect "$(query '.files[0].branches' coverage)" '{"covered":5,"total":6}'
profread coverage --fail-under=84.6 --fail-under-functions=75 --fail-under-branches=83% >list
refuses 1 'coverage is below 84.7%: 11 of 13 lines' coverage --fail-under=84.7
refuses 1 '3 of 4 functions' coverage --fail-under-functions=76
refuses 1 '5 of 6 branches' coverage --fail-under-branches=84
refuses 1 '11 of 13 lines' --fail-under=90
profread coverage --function=main --fail-under=100 >list

# Lines that a function includes belong to their own file.
printf 'n++;\nn--;\n' >steps.def
printf 'int n;\nint main(void) {\n#include "steps.def"\n  return n;\n}\n' >steps.c
profcc steps.c -o steps
LLVMPROF_OUTPUT=steps.out ./steps
expect "$(query '[.files[] | [(.path | sub(".*/"; "")), .lines.total]]' coverage steps.out)" \
  '[["steps.c",2],["steps.def",2]]'

# The deleting destructor of an abstract class can never run, so it is not missed.
cat >shape.cpp <<'EOF'
struct Shape { virtual ~Shape() {} virtual int sides() = 0; };
struct Point : Shape { int sides() override { return 0; } };
int main() { Shape *it = new Point; int sides = it->sides(); delete it; return sides; }
EOF
profc++ shape.cpp -o shape
LLVMPROF_OUTPUT=shape.out ./shape
expect "$(query '.functions | .total - .covered' coverage shape.out)" 0
