#include <stdbool.h>

bool even(long n);
int pass_on(long n);
bool search(long n, double a, long b, long c, long d, long e, long f);

bool (*next)(long, double, long, long, long, long, long) = search;
volatile long seen;

bool odd(long n) {              // runs 1000001
  return n != 0 && even(n - 1); // runs 1000001, 1000000:1, 1000000:0
}

// clang-format off
bool search(long n, double a, long b, long c, long d, long e, long f) { // runs 1000001
  // clang-format on
  if (n == 0)                           // runs 1000001, 1:1000000
    return a + b + c + d + e + f == 27; // runs 1
  if (next(n - 1, a, b, c, d, e, f))    // runs 1000000, 1000000:0
    return true;                        // runs 1000000
  return false;                         // runs 0
}

int check(long n) {              // runs 1000001
  return n ? pass_on(n - 1) : 7; // runs 1000001, 1000000:1
}

long total(long n) {        // runs 1000001
  seen = n;                 // runs 1000001
  if (n == 0)               // runs 1000001, 1:1000000
    return 0;               // runs 1
  long rest = total(n - 1); // runs 1000000
  return rest + 2 * n;      // runs 1000000
}
