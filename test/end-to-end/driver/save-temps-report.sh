#!/bin/bash
# -save-temps changes nothing in the report.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

sed -i '1i #define ODD(n) ((n) % 2 \&\& (n) > 0)' work.c
sed -i 's/if (n % 2)/if (ODD(n))/' work.c
report() {
  silently profcc -Werror -O2 "$@" main.c work.c
  rm -f llvmprof.out
  ./a.out
  profread coverage 2>&1
  profread branches 2>&1
  profread source work 2>&1
}
report >plain
report -save-temps >saved
diff plain saved
contains saved '(n) > 0'

# Each warning is given once, and a pipe is read once.
printf '#warning early\nint main(void) { int late; return 0; }\n' >warns.c
profcc -Wall -save-temps warns.c 2>warnings
expect "$(grep -c ': warning: ' warnings)" 2
profcc -save-temps -xc <(cat work.c) -c -o work.o
profcc main.c work.o
rm llvmprof.out
./a.out
expect "$(entries work)" 7
