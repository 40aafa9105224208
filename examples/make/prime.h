#ifndef PRIME_H
#define PRIME_H

#include <stdbool.h>

bool is_prime(unsigned n);

#endif
