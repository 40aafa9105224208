#!/bin/bash
# Sanitizers draw no warning from the counters.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

for sanitizer in address undefined thread; do
  silently profcc -O1 -fsanitize=$sanitizer main.c work.c
  silently ./a.out
  counts_work ./a.out
done
