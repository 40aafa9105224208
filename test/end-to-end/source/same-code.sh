#!/bin/bash
# The probes leave no trace: blocks, their names and their instructions are clang's own.
# shellcheck source=test/end-to-end/source/source.bash
. "$(dirname "$0")/source.bash"

cat >main.cpp <<'EOF'
struct Guard { ~Guard(); };
bool ready(const Guard &);
int pick(int n, double *p) {
  while (n > 0 && !ready(Guard()))
    switch (n--) { case 1: case 2: break; case 3: n /= 2; default: continue; }
  if (!p || *p) return n ? 1 : 2;
  if (n > 5 ? *p > 1 : n > 2 ? p[1] > 1 : false) n++;
  for (;;) { if (__builtin_unpredictable(n++ > 9)) break; }
  [[clang::musttail]] return
      pick(n, p);
}
EOF
code() { llvm-dis-"$LLVM_VERSION" -o - "$1" | sed -n '/^define/,/^}/p' | sed 's/ *; preds.*\|, !dbg ![0-9]*\| !dbg ![0-9]*\|![0-9]\+\| #[0-9]\+//g'; }
for level in -O0 -O2; do
  "$CLANGXX" $level -std=c++20 -fno-discard-value-names -Xclang -disable-llvm-passes -emit-llvm -c main.cpp -o plain.bc
  profc++ $level -std=c++20 --prof-save-bitcode -c main.cpp
  code plain.bc >plain.code
  code main.o.bc | diff plain.code -
done
