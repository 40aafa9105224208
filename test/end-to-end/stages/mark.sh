#!/bin/bash
# Two marks give all counts of an if-else, and a call that may not return needs one after it.
# shellcheck source=test/end-to-end/stages/stages.bash
. "$(dirname "$0")/stages.bash"

check_stage profcc-mark <<'EOF'
define void @choose(i1 %c, ptr %p) {
  br i1 %c, label %then, label %else
then:                   ; CHECK-LABEL: then:
  store i32 1, ptr %p   ; CHECK-NEXT: mark
  br label %end
else:                   ; CHECK-LABEL: else:
  store i32 2, ptr %p   ; CHECK-NEXT: mark
  br label %end
end:
  ret void
}
declare void @unknown()
define void @call(ptr %p) { ; CHECK-LABEL: @call(
  call void @unknown()      ; CHECK-NEXT: mark
                            ; CHECK-NEXT: call void @unknown
  store i32 1, ptr %p       ; CHECK-NEXT: mark
  ret void
}
EOF
