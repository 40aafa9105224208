#!/bin/bash
# On a system without apt, the scripts name what is missing, and only that.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

mkdir checkout bin
cp -r "$ROOT/scripts" checkout
for tool in dirname realpath uname; do ln -s "$(command -v $tool)" bin; done
expect_status 1 env PATH="$PWD/bin" checkout/scripts/demo 2>said
expect "$(<said)" "There is no apt-get here. Install what Debian calls: cmake ninja-build"

ln -s "$(command -v cmake)" "$(command -v jq)" bin
expect_status 1 env PATH="$PWD/bin" checkout/scripts/install prefix 2>said
expect "$(<said)" "There is no apt-get here. Install what Debian calls: ninja-build"

expect_status 1 env PATH="$PWD/bin" checkout/scripts/test 2>said
contains said " valgrind"
lacks said " jq "
