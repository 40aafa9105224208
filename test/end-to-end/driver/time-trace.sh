#!/bin/bash
# -ftime-trace writes a trace for each source.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

silently profcc -c -ftime-trace -ftime-trace-granularity=0 main.c work.c
for trace in main.json work.json; do
  expect "$(jq '[.traceEvents[] | select(.name == "ExecuteCompiler")] | length' $trace)" 1
done
