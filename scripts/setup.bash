# shellcheck shell=bash
# Sourced by the scripts that set up a Debian machine and build into build/.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# install_packages NAME...: installs those that are missing.
install_packages() {
  local name missing=() as_root=()
  for name; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null) == installed ]] ||
      missing+=("$name")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y --no-install-recommends "${missing[@]}"
}

# unpack_package SUITE NAME FOLDER: unpacks a package of another Debian release,
# from this machine's mirror. It installs nothing, and leaves apt's state alone.
unpack_package() {
  [[ ! -d $3 ]] || return 0
  local state status=0
  state=$(mktemp -d)
  mkdir -p "$state/lists/partial"
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$state/list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state" -o APT::Sandbox::User=root)
  # shellcheck disable=SC2016 # apt expands it.
  apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Component: main' |
    awk -v suite="$1" '/\/debian\/$/ && !found++ { print "deb", $0, suite, "main" }' >"$state/list"
  { "${apt[@]}" update && (cd "$state" && "${apt[@]}" download "$2") &&
    dpkg -x "$state"/*.deb "$3"; } || status=$?
  rm -rf "$state"
  return "$status"
}

# build [TARGET...]
build() {
  install_packages catch2 clang-19 cmake libboost-program-options-dev libclang-19-dev \
    libclang-cpp19-dev libclang-rt-19-dev lld-19 llvm-19-dev ninja-build
  CC=${CC:-clang-19} CXX=${CXX:-clang++-19} cmake -S . -B build -G Ninja -DPROFCC_ASSERTIONS=ON
  cmake --build build --parallel "$(nproc)" --target "${@:-all}"
}
