# shellcheck shell=bash
# Sourced by the tests of ccache, which get a cache of their own.

# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "${BASH_SOURCE[0]}")/../driver/driver.bash"

unset "${!CCACHE_@}"
export CCACHE_DIR=$PWD/cache
# Otherwise files that are as new as these are never looked up directly.
export CCACHE_SLOPPINESS=include_file_mtime,include_file_ctime

# cached COMPILER ARGUMENTS...: compiles through ccache, and prints "hit" or "miss".
cached() {
  ccache --zero-stats >/dev/null
  ccache "$@"
  ccache --print-stats | sed -En 's/^(direct_|preprocessed_)cache_(hit)\t1$/\2/p; s/^cache_(miss)\t1$/\1/p'
}
