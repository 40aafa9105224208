#!/bin/bash
# The Markdown summary has the figures of the report, and a name in it stays text.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

write_sign
mv sign.c '_a|<b>_c.c'
run_program profcc ./*.c
expect "$(profread export --format=markdown)" '## Coverage

| File | Lines | Functions | Branches | Lines that never ran |
|---|--:|--:|--:|---|
| **Total** | 75.0% (3/4) | 100.0% (1/1) | 50.0% (1/2) | |
| \_a\|\<b\>\_c.c | 75.0% (3/4) | 100.0% (1/1) | 50.0% (1/2) | 3 |'
profread export --format=markdown --patch=/dev/null >summary
contains summary '## Coverage of the changed lines'
