#!/bin/bash
# The Debian package depends on what it uses, and works when unpacked.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/../driver/driver.bash"

cpack --config "$PROFCC_BUILD/CPackConfig.cmake" -B . -D CPACK_DEBIAN_COMPRESSION_TYPE=none
dpkg-deb --field profcc_*.deb Depends | tr -d ',' | tr ' ' '\n' >depends
for package in {clang-,llvm-,libclang-cpp,libllvm}"$LLVM_VERSION" libc6; do
  grep -qx "$package" depends || fail "no dependency on $package"
done
lacks depends -dev

dpkg-deb --extract profcc_*.deb root
PATH=$PWD/root/usr/bin:$PATH
profcc main.c work.c
counts_work ./a.out
ls root/usr/share/bash-completion/completions/{profcc,profc++,profread}
