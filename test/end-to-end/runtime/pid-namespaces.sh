#!/bin/bash
# Processes that have the same id in different pid namespaces do not share a bank.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

skip_if no-pid-namespaces
build prog <<'END'
int main(void) {
  work(1);
  // The first lives on while the second runs.
  return getenv("INNER") ? 0 : system("INNER=1 unshare -pf ./prog");
}
END
unshare -rpf ./prog
expect "$(entries step) $(bank_count)" "2 2"
