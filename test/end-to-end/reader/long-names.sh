#!/bin/bash
# A very long name is shortened to the width of the terminal, and keeps its point.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

cat >main.cpp <<'EOF'
template <typename... Parts> struct AnElaborateWrapper {};
template <typename T> using Pair = AnElaborateWrapper<T, T>;
template <typename T> struct Store { static int fetch(T) { return 0; } };
int main() { return Store<Pair<Pair<Pair<Pair<int>>>>>::fetch({}); }
EOF
profc++ main.cpp -o program
./program
NO_COLOR=1 on_terminal 70 'profread; profread callers fetch' >report
contains report 'Store<...>::fetch(...)'
expect "$(wc -L <report | awk '{ print ($1 <= 70) }')" 1
expect "$(COLUMNS=90 profread functions | wc -L)" 90
# In a pipe the notes below the table are not wrapped.
expect "$(profread functions | sed '/^$/q' | wc -L)" 120
profread functions --width=0 >list
contains list "$(query '.functions[0].display' --function=fetch | jq -r .)"
