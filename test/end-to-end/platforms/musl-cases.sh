#!/bin/bash
# The cases that depend most on the C library are exact with musl.
# shellcheck source=test/end-to-end/platforms/platforms.bash
. "$(dirname "$0")/platforms.bash"

platform=musl
check_cases -O2 daemonize exec-chain fork-tree own-malloc small-thread-stacks
platform=musl-static
check_cases -O2 detached-threads-at-exit fork-tree own-malloc signal-handler-reentry
