#!/bin/bash
# Response files, nested too, may hold profcc's options as well as clang's.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

mv main.c 'my main.c'
printf '"my main.c"\r\n@inner.rsp\r\n' >outer.rsp
printf '\xef\xbb\xbf--prof-exclude=*main.c work.c' >inner.rsp
silently profcc -Werror @outer.rsp
counts_work ./a.out
expect "$(counted)" work
