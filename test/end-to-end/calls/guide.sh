#!/bin/bash
# The commands of the guide's section on virtual calls print what it shows.
# shellcheck source=test/end-to-end/calls/calls.bash
. "$(dirname "$0")/calls.bash"

cp "$ROOT/examples/mailroom/Mailroom.cpp" .
awk '/^```/ { inside = /shell-session/; next } inside' "$ROOT/docs/guide.md" >wanted
while IFS= read -r command; do
  echo "\$ $command"
  bash -c "$command" 2>&1 </dev/null
done < <(sed -n 's/^\$ //p' wanted) >got
# Costs depend on the versions of clang and the C++ library. Counts of calls do not.
sed -i -E 's/[0-9][-0-9.<%]*/N/g; s/ +/ /g; s/^ //' wanted got
diff wanted got
expect "$(targets folderOf slow.out)" \
  'FromSender::matches(Message const&) const=68000 IsReply::matches(Message const&) const=12000'
expect "$(query '.functions[0].callees[0].display' callers folderOf slow.out)" '"IsReply::matches(Message const&) const"'
