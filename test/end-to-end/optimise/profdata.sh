#!/bin/bash
# Plain clang and llvm-profdata take the export, with its counts and targets.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

# shellcheck source=test/end-to-end/optimise/operations.bash
. "$ROOT/test/end-to-end/optimise/operations.bash"

profread export --format=profdata first.out | cat >run.profdata
"llvm-profdata-$LLVM_VERSION" merge --sample --text --drop-profile-symbol-list run.profdata -o listing
contains listing ' 3: 10000 _ZNK3Add5applyEj:9990 _ZNK8Multiply5applyEj:10'
"$CLANGXX" -O2 -Werror -fprofile-sample-use=run.profdata -Rpass=pgo-icall-prom run.cpp -o fast 2>remarks
contains remarks 'Promote indirect call to _ZNK3Add5applyEj with count 9990 out of 10000'
./fast

profc++ --prof-counters=covered run.cpp -o covered
./covered
expect_status 1 profread export --format=profdata -o flags.profdata 2>errors
contains errors 'needs counts'
