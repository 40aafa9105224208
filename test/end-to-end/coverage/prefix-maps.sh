#!/bin/bash
# Whatever a prefix map makes of its path, a source is found, from the root and from the build folder.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

root=$PWD
mkdir -p src build/src
(cd src && write_sign)
echo 'int another_file;' >build/sign.c
# found_with SOURCE FLAG
found_with() {
  (cd build && rm -f llvmprof.out && run_program profcc "$@")
  for folder in . build; do
    (cd $folder && [[ $(profread export --format=lcov "$root/build/llvmprof.out" | sed -n 's/^SF://p') -ef $root/src/sign.c ]]) ||
      fail "from $folder, the source is not found with $*"
  done
}
for source in "$root/src/sign.c" ../src/sign.c; do
  for flag in "-ffile-prefix-map=$root=." "-fdebug-prefix-map=$root=/usr/src/sign-1.0" "-ffile-prefix-map=$root/build=." \
    -ffile-prefix-map=../= -ffile-compilation-dir=.; do
    found_with "$source" -g "$flag"
  done
done
