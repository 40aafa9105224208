#!/bin/bash
# A file that is no profile, is newer or is cut short draws one warning and stays as it is.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build_simple prog
./prog
echo "my notes" >text
head -c 9000 /dev/zero >zeros
head -c 5000 llvmprof.out >short
cp llvmprof.out newer
printf '\3' | dd of=newer bs=1 seek=8 conv=notrunc status=none

for pair in "text:not a profile" "zeros:not a profile" "short:the profile is damaged" \
  "newer:the profile has a newer version"; do
  file=${pair%%:*}
  cp "$file" before
  warns_once "${pair#*:}" ./prog -llvmprof-output "$file"
  cmp "$file" before
done

touch empty
./prog -llvmprof-output empty
expect "$(entries step empty)" 5
