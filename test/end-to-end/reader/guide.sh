#!/bin/bash
# The commands of the guide print what it shows.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

cp "$ROOT/examples/inventory/inventory.c" .
awk '/^```/ { inside = /console/; next } inside' "$ROOT/docs/guide.md" >wanted
statuses=''
while IFS= read -r command; do
  echo "\$ $command"
  bash -c "$command" 2>&1 </dev/null && statuses+=0 || statuses+=$?
done < <(sed -n 's/^\$ //p' wanted) >got
expect "$statuses" 000000000001
# Work counts instructions, and each version of clang writes its own.
if [[ $LLVM_VERSION != 19 ]]; then
  sed -i -E 's/[0-9.<%]+/N/g; s/ +/ /g; s/^ //' wanted got
fi
diff wanted got
