#!/bin/bash
# A mark leaves a short arm and takes the condition along, and a run of marks becomes one.
# shellcheck source=test/end-to-end/stages/stages.bash
. "$(dirname "$0")/stages.bash"

check_stage profcc-tidy <<'EOF'
define void @arm(i1 %c) { ; CHECK-LABEL: @arm(
  br i1 %c, label %end, label %else ; CHECK-NEXT: mark 1 unless %c
else:
  mark 1
  br label %end
end:
  ret void
}
declare void @unknown()
define void @run() { ; CHECK-LABEL: @run(
  mark 2
  mark 3
  call void @unknown() ; CHECK-NEXT: mark 5
  mark 4
  ret void ; CHECK-NEXT: call void @unknown
}          ; CHECK-NEXT: mark 4
EOF
