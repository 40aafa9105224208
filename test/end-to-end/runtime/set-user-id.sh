#!/bin/bash
# A set-user-id program takes no path from its caller, and follows no link.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

skip_if not-root
skip_if no-set-user-id
build prog <<<'int main(void) { work(5); return getuid() == geteuid(); }'
chmod 777 .
chown nobody prog
chmod u+s prog
LLVMPROF_OUTPUT=variable ./prog -llvmprof-output argument
[[ ! -e variable && ! -e argument ]]
expect "$(entries step)" 5

ln -sf target llvmprof.out
warns_once "is a symbolic link that may not be followed" ./prog
[[ ! -e target ]]
