#!/bin/bash
# An installation works after it has been moved.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/../driver/driver.bash"

cmake --install "$PROFCC_BUILD" --prefix first >/dev/null
mv first 'second place'
PATH="$PWD/second place/bin:$PATH"
expect "$(profc++ --prof-print-runtime)" "$PWD/second place/lib/profcc/libprofcc_rt.a"
profc++ -xc main.c work.c
counts_work ./a.out
[[ -e 'second place/lib/profcc/insert-edge-profiling.so' ]]

CXX=profc++ cmake -S "$ROOT/examples/cmake" -B build -G Ninja >/dev/null
contains build/CMakeCache.txt "profcc_DIR:PATH=$PWD/second place/lib/cmake/profcc"
cmake --build build --target report >output
contains output '16 discs on the last peg'
contains output 'Towers::moveDisc(int, int)'

rm 'second place/lib/profcc/libprofcc_rt.a'
refuses "the installation is incomplete" profcc main.c work.c
