#!/bin/bash
# A short loop adds its trip count at its exit, and one that only counts is deleted.
# shellcheck source=test/end-to-end/stages/stages.bash
. "$(dirname "$0")/stages.bash"

check_stage profcc-place <<'EOF'
define void @short(ptr %p) { ; CHECK-LABEL: @short(
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  mark 1
  %at = getelementptr i64, ptr %p, i64 %i
  store i64 %i, ptr %at
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 1000
  br i1 %more, label %loop, label %end
end: ; CHECK-LABEL: end:
  ret void ; CHECK-NEXT: update 0 by 1000
}
define i64 @idle() { ; CHECK-LABEL: @idle(
entry: ; CHECK-NEXT: entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  mark 2
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 5000000000
  br i1 %more, label %loop, label %end
end: ; CHECK-NEXT: update 1 by 5000000000
  ret i64 %i ; CHECK-NEXT: ret i64 4999999999
}
EOF
