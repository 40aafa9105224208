#!/bin/bash
# The CMake example builds with the toolchain file, Ninja and LTO.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

cmake -S "$ROOT/examples/cmake" -B 'my build' -G Ninja -DCMAKE_BUILD_TYPE=Release \
  -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON \
  --toolchain "$PROFCC_BUILD/lib/cmake/profcc/profcc-toolchain.cmake"

# The target starts from a fresh profile each time.
for _ in 1 2; do
  cmake --build 'my build' --target report >output
  contains output 'Towers::moveDisc(int, int)'
  expect "$(entries _ZN6Towers8moveDiscEii 'my build/report.profile')" 65535
done
