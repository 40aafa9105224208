#include "prime.h"

#include <stdio.h>

int main(void) {
  unsigned primes = 0;
  for (unsigned n = 0; n < 10000; n++)
    primes += is_prime(n);
  printf("%u primes below 10000\n", primes);
  return 0;
}
