#!/bin/bash
# Meson takes CC=profcc, and the programs of its checks write no profile.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/../driver/driver.bash"

cat >meson.build <<'EOF'
project('sample', 'c', default_options: ['werror=true'])
cc = meson.get_compiler('c')
assert(cc.get_id() == 'clang')
assert(cc.has_argument('-Wshadow') and not cc.has_argument('-Wnonsense'))
assert(cc.has_link_argument('-Wl,-z,now') and cc.has_function('puts'))
assert(cc.run('int main(void) { return 0; }').returncode() == 0)
test('prog', executable('prog', 'main.c', link_with: shared_library('work', 'work.c')))
EOF
export LLVMPROF_OUTPUT=$PWD/llvmprof.out
CC=profcc CFLAGS=--prof-placement=every-edge meson setup build
[[ ! -e llvmprof.out ]]
counts_work meson test -C build
