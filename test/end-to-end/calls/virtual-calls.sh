#!/bin/bash
# A virtual call lists its targets with exact counts, under threads, at both ends.
# shellcheck source=test/end-to-end/calls/calls.bash
. "$(dirname "$0")/calls.bash"

cat >main.cpp <<'END'
#include <thread>
struct Shape { virtual int area() const = 0; };
template <int N> struct Kind : Shape { int area() const override { return N; } };
Kind<1> one; Kind<2> two; Kind<3> three;
const Shape *shapes[] = {&one, &one, &one, &two, &two, &three};
int total(int first) {
  int sum = 0;
  for (int i = first; i < first + 600000; i++) sum += shapes[i % 6]->area();
  return sum;
}
int main() {
  std::thread threads[] = {std::thread(total, 3), std::thread(total, 5), std::thread(total, 0)};
  for (std::thread &each : threads) each.join();
}
END
profc++ -O2 -pthread --prof-detail main.cpp -o program
./program
expect "$(targets total)" 'Kind<1>::area() const=900000 Kind<2>::area() const=600000 Kind<3>::area() const=300000'
expect "$(query '.functions[] | [.indirect_or_outside, (.callers[] | .display, .line, .count, .indirect)]' callers 'Kind<2>::area')" \
  '[0,"total(int)",8,600000,true]'
expect "$(query '[.notes[].kind] | index("no-call-targets")' callers total)" null
