#!/bin/bash
# Windows wait while the store is down, and reach it later as pprof with time, cost and calls.
# shellcheck source=test/end-to-end/time/time.bash
. "$(dirname "$0")/time.bash"

build_spin
port=$(free_port)
send() { profread record --seconds=0.3 -o waiting "--send=http://127.0.0.1:$port/ingest?name=spin{host=a}" "$@"; }
export no_proxy=127.0.0.1

./spin 20 &
program=$!
trap 'kill $program ${store:-}; rm -rf "$SCRATCH"' EXIT
until [[ -s llvmprof.out ]]; do sleep 0.05; done
expect_status 1 send --count=2 2>errors
contains errors 'windows wait in waiting'
contains errors 'holds 2 windows'

mkfifo ready
python3 "$HERE/store.py" "$port" 422 503 200 >ready &
store=$!
read -r <ready
expect_status 1 send --count=2 2>errors
contains errors 'refused a window with status 422'
expect "$(find waiting -type f | sed 's/.*\.//')" refused
expect "$(uniq -c taken | xargs)" '3 spin{host=a}'

schema=/usr/share/gocode/src/github.com/google/pprof/proto
protoc --decode=perftools.profiles.Profile -I $schema $schema/profile.proto <taken.pb >decoded
for word in cpu waiting cost calls spin; do
  contains decoded "string_table: \"$word\""
done
