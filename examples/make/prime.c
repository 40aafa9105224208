#include "prime.h"

bool is_prime(unsigned n) {
  for (unsigned divisor = 2; divisor <= n / divisor; divisor++)
    if (n % divisor == 0)
      return false;
  return n >= 2;
}
