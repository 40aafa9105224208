#include <stddef.h>

enum { SIZE = 1003 };
int values[SIZE];
unsigned char bytes[SIZE];

static unsigned char clamp(int x) {
  if ((unsigned)x > 255) {
    if (x < 0)  // runs 2241
      return 0; // runs 900
    return 255; // runs 1341
  }
  return x; // runs 768
}

__attribute__((noinline)) int above(int limit, size_t size) {
  int sum = 0;
  for (size_t i = 0; i < size; i++) {
    if (values[i] > limit)
      sum += 2; // runs 2103
    else
      sum -= 1; // runs 906
    bytes[i] = clamp(values[i]);
  }
  return sum;
}

__attribute__((noinline)) void fill(int size) {
  for (int i = 0; i < size; i++)
    bytes[i] = 0; // runs 300
}

__attribute__((noinline)) void idle(int rows) {
  long unused = 0;
  for (int i = 0; i < rows; i++)
    for (int j = 0; j <= i; j++)
      unused++; // runs 25150
  (void)unused;
}

__attribute__((noinline)) int find(int wanted) {
  for (int i = 0; i < SIZE; i++)
    if (values[i] == wanted) // runs 2005
      return i;              // runs 2
  return -1;                 // runs 1
}

int main(void) {
  int total = 0;
  for (int i = 0; i < SIZE; i++)
    values[i] = i - 300;
  for (int round = 0; round < 3; round++) {
    total += above(round, SIZE);
    fill(round * 100);
    idle(round * 100);
    total += find(round * 400);
  }
  return total != 2 * 2103 - 906 + 300 + 700 - 1;
}
