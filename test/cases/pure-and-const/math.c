#include <stdlib.h>

__attribute__((const)) int square(int x) { return x * x; }

__attribute__((pure)) int peek(const int *at) { return *at; }

__attribute__((const)) int checked(int x) {
  if (x == 3)
    exit(0);
  return x;
}
