#!/bin/bash
# An ordinary user gets samples, and a system that refuses every way is named.
# shellcheck source=test/end-to-end/time/time.bash
. "$(dirname "$0")/time.bash"

build_spin
as_user=()
if ((EUID == 0)); then
  chmod 777 .
  as_user=(setpriv --reuid=65534 --regid=65534 --clear-groups)
fi
cp "$(command -v profread)" .
"${as_user[@]}" ./profread run -- ./spin 0.2
holds 'named("spin").seconds > 0.1' functions

refusing ptrace true
refusing perf_event_open ./refuse-ptrace profread run -o none.out -- ./spin 0.3 2>errors
contains errors 'both ptrace and perf_event_open are refused'
holds 'named("spin").entries > 0' functions none.out
