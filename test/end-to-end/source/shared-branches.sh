#!/bin/bash
# Coverage has each branch once, whichever functions its code ended up in.
# shellcheck source=test/end-to-end/source/source.bash
. "$(dirname "$0")/source.bash"

cat >main.cpp <<'END'
int mode;
int scaled(int by = mode ? 2 : 3) { return by; }
struct Implicit { int size = mode ? 4 : 5; };
int early() { return scaled(); }
int late() { return scaled(); }
int main() {
  Implicit made;
  early();
  mode = 1;
  late();
}
END
profc++ main.cpp -o program
./program
expect "$(query '.branches | [.covered, .total]' coverage)" '[3,4]'
