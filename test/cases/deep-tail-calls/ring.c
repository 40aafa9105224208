#include "ring.h"

struct pair in_choice(long left, long hops) {
  return left > 0 ? in_loop(left - 1, hops + 1) : in_scope(0, 0);
}

struct pair in_struct(long left, long hops) {
  struct pair result = in_scope(left - 1, hops + 1);
  return result;
}

void pass_on(long left) { drain(left - 1); }
