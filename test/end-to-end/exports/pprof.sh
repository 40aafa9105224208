#!/bin/bash
# The pprof export decodes by pprof's own schema, with stacks and lines that add up.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/exports/programs.bash
. "$ROOT/test/end-to-end/exports/programs.bash"

run_callers
profread export --format=pprof --by=work -o work.pb 2> /dev/null
schema=/usr/share/gocode/src/github.com/google/pprof/proto
protoc --decode=perftools.profiles.Profile -I $schema $schema/profile.proto < work.pb > decoded

# Prints each sample as its stack, innermost first, then its line and its value.
awk '$1 == "location_id:" { stack[n + 0] = stack[n + 0] " " $2 }
  $1 == "value:" { value[n++] = $2 }
  $1 == "id:" { id = $2 }
  $1 == "function_id:" { code[id] = $2 }
  $1 == "line:" { line[id] = $2 }
  $1 == "name:" { name[id] = $2 }
  $1 == "string_table:" { gsub(/"/, ""); text[strings++] = $2 }
  END {
    for (s in value) {
      depth = split(stack[s], at)
      for (i = 1; i <= depth; i++) printf "%s<", text[name[code[at[i]]]]
      print "", line[at[1]], value[s]
    }
  }' decoded > samples
sum() { grep "$1" samples | awk '{ sum += $3 } END { print sum }'; }

expect "$(sum 'main< ')" "$(total work)"
expect "$(sum '^leaf<seldom<main< ')" "$(($(total work --function=leaf) / 4))"
expect "$(sum '< 4 ')" "$(profread source leaf --json | jq '.files[].lines[] | select(.line == 4).work')"
