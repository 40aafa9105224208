#!/bin/bash
# The commands of docs/ci.md pass a good change, and fail one that is untested and one that is slow.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

# block N: runs the Nth block of commands on the page.
block() {
  awk -v n="$1" '/^```/ { inside = /sh/ && ++seen == n; next } inside' "$ROOT/docs/ci.md" |
    bash -e 2>&1 | tee output
}
git init --quiet project
cd project
mkdir src
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.20)
project(sums C)
file(GLOB sources src/*.c)
add_library(sums STATIC ${sources})
add_executable(bench bench.c)
target_link_libraries(bench sums)
enable_testing()
add_test(NAME sum COMMAND bench)
END
echo 'int sum(int); int main(void) { return sum(1000) < 0; }' >bench.c
printf 'int sum(int n) {\n  volatile int all = 0;\n  for (int i = 0; i < n; i++)\n    all += i;\n  return all;\n}\n' >src/sum.c
commit
git update-ref refs/remotes/origin/main HEAD
printf '/*\n!/src\n' >.git/info/exclude

sed -i '4s/all += i/all = all + i/' src/sum.c
commit
block 1
block 2
contains coverage.md '| src/sum.c | 100.0% (1/1) |'
block 3

sed -i '3s/< n/< 2 * n/' src/sum.c
echo 'int untested(void) { return 1; }' >src/new.c
commit
block 1
expect_status 1 block 2
contains output 'coverage is below 90%: 2 of 3 lines'
# The programs with which CMake tried the compiler are not taken for the project's.
expect "$(missed tests.prof --built=build)" 'bench.c: new.c:1 sum.c:'
expect_status 1 block 3
contains output 'grew'
