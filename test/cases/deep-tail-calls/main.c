#include "ring.h"

static volatile long sink;

struct pair in_scope(long left, long hops) {
  {
    long next = left - 1;
    if (next >= 0)
      return in_choice(next, hops + 1); // runs 2500000
  }
  sink += 1; // runs 1
  return (struct pair){hops, left};
}

struct pair in_loop(long left, long hops) {
  for (int i = 0; i < 5; i++) {
    int due = left % 2;
    if (i == due)
      return in_struct(left - 1, hops + 1); // runs 2500000
  }
  sink += 1; // runs 0
  return (struct pair){0, 0};
}

void drain(long left) {
  switch (left % 2) {
  case 0:
    if (left > 0)
      pass_on(left - 1); // runs 5000000
    break;
  default:
    sink += 1; // runs 0
  }
}

int main(void) {
  drain(10000000);
  return in_scope(10000000, 0).hops != 10000000;
}
