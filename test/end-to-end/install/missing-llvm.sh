#!/bin/bash
# Configuring without the right LLVM names the packages to install.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/../driver/driver.bash"

configure() {
  refuses "$1" cmake -S "$ROOT" -B build -G Ninja "${@:2}" >/dev/null
  contains refusal "apt-get install clang-19 llvm-19-dev"
}
configure "There is no LLVM 19" -DPROFCC_LLVM_ROOT="$PWD/old"

mkdir -p old/cmake
echo 'set(LLVM_VERSION_MAJOR 14)
set(LLVM_PACKAGE_VERSION 14.0.6)' >old/cmake/LLVMConfig.cmake
configure 14.0.6
configure "not 14" -DPROFCC_LLVM_VERSION=14
