#!/bin/bash
# The installed man pages and the manual name every option.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

cmake --install "$PROFCC_BUILD" --prefix prefix >/dev/null
export MANPATH=$PWD/prefix/share/man MANWIDTH=200 LC_ALL=C
man --warnings profc++ >page 2>warnings
is_empty warnings
for option in $(profcc --prof-help | grep -o -- '--prof-[a-z-]*'); do
  contains page "$option"
  contains prefix/share/doc/profcc/docs/profcc.md "$option"
done
man profread >page
contains page SYNOPSIS
