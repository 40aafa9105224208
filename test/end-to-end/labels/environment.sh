#!/bin/bash
# LLVMPROF_LABEL names the counts of a run, and --label chooses them in any view.
# shellcheck source=test/end-to-end/labels/labels.bash
. "$(dirname "$0")/labels.bash"

write_shapes
profcc -O2 shapes.c -o shapes
run_shapes
LLVMPROF_LABEL=square ./shapes 0
./shapes 1

expect "$(labels)" '[large=2 other=4 small=2 square=14 strip=4]'
expect "$(labels shapes.c:17)" '[other=3 square=6 strip=3]'
expect "$(labels shapes.c:21 llvmprof.out)" '[small=1]'
profread labels shapes.c:12 >said
contains said 'shapes.c:12 also ran outside any label'
expect_status 1 profread labels shapes.c:2 2>said
contains said 'shapes.c:2 has no code that is counted'

expect "$(entries area)" 15
expect "$(entries area --label=square)" 6
expect "$(entries area --label='s*' --label=other)" 12
expect "$(line_count shapes.c 12 --label=strip)" 3
profread export --format=lcov --label=square >square.info
contains square.info DA:9,6
contains square.info DA:12,0
expect_status 1 profread --label=sqare 2>said
contains said "did you mean 'square'"
expect_status 2 profread --label=square --thread=main 2>said
contains said 'cannot be combined'

profread merge -o twice.out llvmprof.out llvmprof.out
expect "$(labels shapes.c:9 twice.out)" '[square=12]'
profread reset
LLVMPROF_LABEL='strip' ./shapes 1
expect "$(labels shapes.c:17)" '[strip=3]'

# A label is any text. One that is too long is cut, and keeps its counts.
rm llvmprof.out
LLVMPROF_LABEL=$'<b>"\e[2J\xff' ./shapes 0
LLVMPROF_LABEL=$(printf '%02000d' 0) ./shapes 0 2>said
contains said 'a label has more than 1,024 bytes'
profread labels >said
contains said '<b>"\x1B[2J'
expect "$(entries square --label="$(printf '%01024d' 0)")" 3
