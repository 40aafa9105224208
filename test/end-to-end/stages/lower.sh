#!/bin/bash
# An update becomes a machine instruction, and the module gets its counters.
# shellcheck source=test/end-to-end/stages/stages.bash
. "$(dirname "$0")/stages.bash"

check_stage profcc-lower <<'EOF'
; CHECK: [3 x i64] zeroinitializer
define void @count(i64 %n) { ; CHECK-LABEL: @count(
  update 0 by 1
  update 1 by 0
  update 2 by %n
  ret void
}
; CHECK: asm sideeffect "{{.*}}incq
; CHECK-NOT: asm sideeffect
; CHECK: asm sideeffect "{{.*}}addq {{.*}} i64 %n
EOF
