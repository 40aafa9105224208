#!/bin/bash
# The vectors of random decisions are those that the program itself saw.
# shellcheck source=test/end-to-end/coverage/decisions.bash
. "$(dirname "$0")/decisions.bash"

python3 - >main.c <<'END'
import random
random.seed(1)
def formula(first, end):
    if end - first == 1:
        text = f"see({first})"
    else:
        middle = random.randrange(first + 1, end)
        text = f"({formula(first, middle)} {random.choice(['&&', '||'])} {formula(middle, end)})"
    return "!" * (random.random() < 0.25) * (end - first > 1) + text
uses = ["return %s;", "if (%s) return 1; return 0;", "while (%s) return 1; return 0;", "return %s ? 3 : 4;"]
sizes = [random.randrange(2, 10) for _ in range(40)]
print("#include <stdio.h>\n#include <stdlib.h>\nstatic char seen[10]; static int bits;")
print("static int see(int n) { return (seen[n] = bits >> n & 1 ? 'T' : 'F') == 'T'; }")
for number, size in enumerate(sizes):
    print(f"int f{number}(void) {{ {uses[number % 4] % formula(0, size)} }}")
print("int main(void) {")
for number, size in enumerate(sizes):
    print(f'for (int i = 0; i < 30; i++) {{ bits = rand(); sprintf(seen, "{"-" * size}");',
          f'f{number}(); printf("{number + 5} %s\\n", seen); }}')
print("}")
END
for level in -O0 -O2; do
  rm -f llvmprof.out
  run_program profcc $level main.c | sort | uniq -c | awk '{ print $2, $3, $1 }' | sort >seen
  profread decisions --json | jq -r '.decisions[] | "\(.line) " + (.vectors[] | "\(.values) \(.count)")' |
    sort | diff seen -
done
