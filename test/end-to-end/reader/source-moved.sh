#!/bin/bash
# source warns of a file that has changed, and follows one that has moved.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

mkdir there
cd there
profile_tally -O0
cd ..
mv there 'now here'
refuses 1 'there/tally.c' source odd 'now here/llvmprof.out'
contains errors --path-map
moved=('now here/llvmprof.out' "--path-map=$PWD/there=now here")
profread source 'now here/tally.c' "${moved[@]}" >listing 2>errors
contains listing 'sum++;'
is_empty errors
echo '// All gone.' >'now here/tally.c'
expect "$(query '.files[] | [.changed, .lines[0].count]' source odd "${moved[@]}" 2>errors)" '[true,30]'
contains errors 'tally.c: has changed since it was compiled'

# A build that mapped its folder to "." has relative paths.
cd 'now here'
rm llvmprof.out
profile_tally "-ffile-prefix-map=$PWD=."
cd ..
profread source odd 'now here/llvmprof.out' '--path-map=.=now here' >listing
contains listing 'return n % 2;'
