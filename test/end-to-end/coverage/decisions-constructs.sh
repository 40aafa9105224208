#!/bin/bash
# Each vector has its exact count, whatever the decision is made of and however it is built.
# shellcheck source=test/end-to-end/coverage/decisions.bash
. "$(dirname "$0")/decisions.bash"

cat >main.cpp <<'END'
#include <cstdlib>
#include <thread>
#define EITHER(x, y) ((x) || (y))
bool macro(bool a, bool b, bool c) { return EITHER(a, b) && c; }
bool negated(bool a, bool b, bool c) { return a && !(b || !c); }
template <int N> bool constant(bool a, bool b) { return N > 1 && (a || b); }
bool same(bool x) { return x; }
bool nested(bool a, bool b, bool c) { return same(a && b) || c; }
bool risky(int n) { return n < 0 ? throw n : n; }
int throws(bool a, bool b, int n) try { return (a || b) && risky(n); } catch (int) { return 2; }
int deep(int n) { return (n == 1 || n == 2) && deep(n - 1) < 2; }
int choice(int a, int b, int c) { if ((a || (b ? c : 0)) && c) return 1; return 0; }
int loop(int n) { while ((n == 3 || n == 2 || n == 1) && n > 1) n--; return n; }
bool dies(bool a, bool b, bool now) { return (a || b) && (now ? (std::_Exit(0), 0) : 1) > 0; }
int main() {
  auto work = [] { for (int i = 0; i < 8000; i++) macro(i & 4, i & 2, i & 1); };
  std::thread other(work);
  work();
  other.join();
  negated(1, 0, 1), negated(1, 0, 0), negated(1, 1, 0);
  constant<1>(1, 1), constant<2>(0, 1), constant<3>(0, 1);
  nested(1, 0, 1);
  throws(0, 1, -1), throws(1, 0, -1), throws(0, 1, 1);
  deep(2);
  choice(0, 1, 1), choice(0, 0, 1), choice(1, 0, 0);
  loop(3);
  dies(1, 0, 0), dies(0, 1, 1);
}
END
wanted='4 FF-:4000 FTF:2000 FTT:2000 T-F:4000 T-T:4000
5 TFF:1 TFT:1 TT-:1
6 TFT:2
8 FT:1
8 TF:1
10 FTT:1
11 FF-:1 FTT:1 T-T:1
12 FF-:1 FTT:1 T-F:1
13 FFTF:1 FT-T:1 T--T:1
14 T-T:1'
for flags in -O0 '-O2 -fPIC --prof-addressing=thread-local' -O2; do
  read -ra flags <<<"$flags"
  run_program profc++ -pthread "${flags[@]}" main.cpp
  expect "$(vectors)" "$wanted"
  rm llvmprof.out
done
run_program profc++ -pthread -O1 --prof-counters=covered main.cpp
expect "$(vectors)" "$(sed -E 's/:[0-9]+/:true/g' <<<"$wanted")"
