/* Tight loops whose lengths the compiler cannot know. */
#include <stdio.h>
#include <string.h>

enum { LONG = 200000, SHORT = 100 };
static float x[LONG], y[LONG];
static char text[LONG];

__attribute__((noinline)) void scale_and_add(float *to, const float *from,
                                             int size) {
  for (int i = 0; i < size; i++)
    to[i] = to[i] / 2 + from[i];
}

__attribute__((noinline)) int count_primes(char *crossed, int size) {
  int primes = 0;
  memset(crossed, 0, size);
  for (int i = 2; i < size; i++)
    if (!crossed[i]) {
      primes++;
      for (int multiple = 2 * i; multiple < size; multiple += i)
        crossed[multiple] = 1;
    }
  return primes;
}

__attribute__((noinline)) long find(const char *from, char wanted) {
  const char *at = from;
  while (*at != wanted)
    at++;
  return at - from;
}

int main(void) {
  long total = 0;
  for (int i = 0; i < LONG; i++)
    x[i] = (float)(i % 5);
  for (int round = 0; round < 2000; round++)
    scale_and_add(y, x, LONG);
  for (int round = 0; round < 3000000; round++)
    scale_and_add(y, x, SHORT);
  for (int round = 0; round < 100; round++)
    total += count_primes(text, LONG);
  for (int round = 0; round < 1000; round++) {
    text[LONG - 1 - round] = 2;
    total += find(text, 2);
  }
  printf("%ld %.0f\n", total, y[7]);
}
