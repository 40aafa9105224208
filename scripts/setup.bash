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

# build [TARGET...]
build() {
  install_packages catch2 clang-19 cmake libboost-program-options-dev libclang-19-dev \
    libclang-cpp19-dev libclang-rt-19-dev lld-19 llvm-19-dev ninja-build
  CC=${CC:-clang-19} CXX=${CXX:-clang++-19} cmake -S . -B build -G Ninja -DPROFCC_ASSERTIONS=ON
  cmake --build build --parallel "$(nproc)" --target "${@:-all}"
}
