#!/bin/bash
# The functions of a C++20 module are counted, built in one step or two.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

printf 'export module twice;\nexport int twice(int N) { return 2 * N; }\n' >twice.cppm
printf 'import twice;\nint main() { return twice(1) + twice(2) - 6; }\n' >uses.cpp
check() {
  silently profc++ -Werror -std=c++20 -fprebuilt-module-path=. uses.cpp twice.o
  ./a.out
  expect "$(line_count twice.cppm 2)" 2
  rm llvmprof.out twice.o twice.pcm
}
silently profc++ -Werror -std=c++20 --precompile twice.cppm
silently profc++ -Werror -std=c++20 -c twice.pcm
check
silently profc++ -Werror -std=c++20 -fmodule-output -c twice.cppm
check
