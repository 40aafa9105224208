#!/bin/bash
# Four marks around an if-else need two counters, which go in its arms.
# shellcheck source=test/end-to-end/stages/stages.bash
. "$(dirname "$0")/stages.bash"

check_stage profcc-place <<'EOF'
define void @choose(i1 %c, ptr %p, ptr %q) {
  mark 1
  br i1 %c, label %then, label %else
then: ; CHECK-LABEL: then:
  mark 2
  store i32 1, ptr %p ; CHECK-NEXT: update 0 by 1
  br label %end
else: ; CHECK-LABEL: else:
  mark 3
  store i8 2, ptr %q ; CHECK-NEXT: update 1 by 1
  br label %end
end:
  mark 4
  ret void
}
EOF
