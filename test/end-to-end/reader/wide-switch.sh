#!/bin/bash
# A switch with many arms shows its commonest, and sums the rest.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

{
  echo 'volatile int sink; int main(void) { for (int i = 0; i < 400; i++) switch (i / (i / 200 + 1) % 20) {'
  for arm in {0..19}; do echo "case $arm: sink = $arm; break;"; done
  echo '} }'
} >main.c
profcc main.c -o program
./program
profread branches >list
has_row list '13 others 240 60.0%'
profread branches --top=0 >list
has_row list 'case 19 20 5.0%'
