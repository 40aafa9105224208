#!/bin/bash
# -fprofile-list and no_profile_instrument_function leave functions out.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

echo '__attribute__((no_profile_instrument_function)) void quiet(void) {}' >>main.c
echo 'void spare(void) {}' >>work.c
listed() {
  printf '%s\n' "$@" >list
  silently profcc -O2 -fprofile-list=list main.c work.c
  counts_work ./a.out
  counted
}
expect "$(listed)" "main spare work"
expect "$(listed 'fun:wor*')" work
expect "$(listed src:work.c)" "spare work"
expect "$(listed '[clang]' function:spare=skip)" "main work"
expect "$(listed source:main.c=forbid function:main=allow default:allow)" "main spare work"
expect "$(listed $'\xef\xbb\xbffun:spare\r' $'fun:work\r')" "spare work"
expect "$(listed $'\xef\xbb\xbf[clang]' fun:work)" work
silently profcc -fprofile-list=list -fsyntax-only work.c

echo '[clang' >list
refuses "'list': malformed section header" profcc -fprofile-list=list -c work.c
