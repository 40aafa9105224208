#!/bin/bash
# Bitcode with a damaged byte is refused by name, or was harmless; it never crashes profread.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

profile_tally --prof-save-bitcode
for ((offset = 100; offset < $(stat -c %s tally.bc); offset += 47)); do
  cp tally.bc damaged.bc
  printf '\x5a' | dd of=damaged.bc bs=1 seek=$offset conv=notrunc status=none
  profread -A damaged.bc >listing 2>errors && status=0 || status=$?
  if ((status != 0)); then
    expect "$offset: $status" "$offset: 1"
    contains errors 'profread: error: damaged.bc: '
  fi
done
