#!/bin/bash
# The make example builds with CC=profcc.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

cp -r "$ROOT/examples/make/." .
make -s CC=profcc
expect "$(./primes)" "1229 primes below 10000"
expect "$(entries is_prime) $(entries main)" "10000 1"

# All but the 1229 primes, 0 and 1 have a divisor.
expect "$(line_count prime.c 6)" 8769
