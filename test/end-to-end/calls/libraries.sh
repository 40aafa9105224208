#!/bin/bash
# Targets in libraries stay apart, even when one is loaded where another was.
# shellcheck source=test/end-to-end/calls/calls.bash
. "$(dirname "$0")/calls.bash"

cat >main.c <<'END'
#include <dlfcn.h>
#include <stdlib.h>
static int own(int n) { return n; }
int (*volatile others[])(int) = {own, abs};
int call(int (*f)(int), int times) { while (times--) f(1); return 0; }
int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) {
    void *library = dlopen(argv[i], RTLD_NOW);
    call(dlsym(library, "entry"), i);
    ((void (*)(int (*)(int)))dlsym(library, "call_back"))(own);
    dlclose(library);
  }
  return call(others[0], 10) + call(others[1], 20);
}
END
echo 'int entry(int n) { return n + 1; } void call_back(int (*f)(int)) { f(0); }' | tee red.c >blue.c
profcc -O2 --prof-detail -shared -fPIC red.c -o red.so
profcc -O2 --prof-detail -shared -fPIC blue.c -o blue.so
profcc -O2 --prof-detail main.c -o program
./program ./red.so ./blue.so ./red.so
expect "$(query '[.functions[] | [(.file | sub(".*/"; "")), .callers[].count]]' callers entry)" '[["red.c",4],["blue.c",2]]'
expect "$(query '[.functions[].callers[] | [.name, .count]]' callers own)" '[["call",10],["call_back",2],["call_back",1]]'
profread callers call >list
has_row list '20 [other targets] main.c:5'
