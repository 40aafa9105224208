#!/bin/bash
# An object that distcc compiled names the client's sources, and knows their text.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/../driver/driver.bash"

# Started by root, the server becomes a user who cannot see the scratch folder.
server=$(mktemp -d)
chmod 755 "$server"
cp "$PROFCC_BUILD/bin/profcc" "$server"
echo "$server/profcc" >"$server/compilers"
port=$(free_port)
unset "${!DISTCC_@}"
DISTCC_CMDLIST=$server/compilers TMPDIR=/tmp distccd --daemon --no-detach --user nobody --jobs 1 \
  --listen 127.0.0.1 --allow 127.0.0.1 --port "$port" --log-stderr 2>log &
trap 'kill $!; rm -rf "$SCRATCH" "$server"' EXIT
for _ in {1..100}; do
  (: <>"/dev/tcp/127.0.0.1/$port") 2>/dev/null && break
  sleep 0.1
done

export DISTCC_HOSTS=127.0.0.1:$port DISTCC_FALLBACK=0 DISTCC_DIR=$PWD/state
mkdir state 'my src'
mv work.c 'my src'
distcc profcc -O2 -c 'my src/work.c' -o work.o
distcc profcc -O2 '-fplugin-arg-profcc-exclude=main.*' -c main.c -o main.o
profcc main.o work.o
counts_work ./a.out
expect "$(profread --json | jq -r '.files[].path')" "$PWD/my src/work.c"
profread source work >listing 2>&1
lacks listing changed
echo '// An edit.' >>'my src/work.c'
profread source work >listing 2>&1
contains listing changed
