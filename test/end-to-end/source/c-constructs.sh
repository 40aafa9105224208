#!/bin/bash
# Conditions count wherever C lets an expression stand, and each kind of jump has its count.
# shellcheck source=test/end-to-end/source/source.bash
. "$(dirname "$0")/source.bash"

counts_as_stated main.c <<'EOF'
#include <setjmp.h>
jmp_buf back;
int sink;
int lengths(int n) {                      // runs 3
  int row[n > 1 ? n : 1];                 // runs 3, 1:2
  typedef int (*Rows)[n || sink];         // runs 3, 2:1, 1:0
  return sizeof(int[n ? 2 : 3]);          // runs 3, 2:1
}
void leave(void) { longjmp(back, 1); }    // runs 1
int main(void) {                          // runs 1, 2:1
  sink = 1;                               // runs 1
  lengths(0), lengths(1), lengths(2);     // runs 1
  _Generic(sink, int: sink && back,       // runs 1, 1:0
           default: sink || back);
  int *list = (int[]){sink > 1 ? 1 : 2,   // runs 1, 0:1
                      lengths == 0};      // runs 1
  __asm__("" : : "r"(sink ? 1 : 2));      // runs 1, 1:0
  if (setjmp(back) == 0) {                // runs 1, 1:1
    leave();                              // runs 1
    sink++;                               // runs 0
  }
  void *labels[] = {&&again, &&done};     // runs 1
again: sink++;                            // runs 3, loop 1x3
  goto *labels[sink > 3];                 // runs 3
done:                                     // runs 1
  __asm__ goto("jmp %l0" :::: out);       // runs 1, 0:1
  sink++;                                 // runs 0
out:                                      // runs 1
  return 0;                               // runs 1
}
EOF
