#!/bin/bash
# Loading a plugin again and again is one run, and leaks neither mappings nor fork handlers.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build plugin.so -shared -fPIC -nostartfiles <<<'void run(void) { work(1); }'
cat >host.c <<'END'
#include <dlfcn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
static int mappings_after(int loads) {
  while (loads--) {
    void *plugin = dlopen("./plugin.so", RTLD_NOW);
    ((void (*)(void))dlsym(plugin, "run"))();
    dlclose(plugin);
  }
  int lines = 0;
  FILE *maps = fopen("/proc/self/maps", "r");
  for (int c; (c = getc(maps)) != EOF;) lines += c == '\n';
  return fclose(maps), lines;
}
int main(void) {
  int before = mappings_after(10), after = mappings_after(490), status;
  if (fork() == 0) return 0;
  wait(&status);
  return status || after != before;
}
END
$CLANG host.c
./a.out
expect "$(entries step) $(profread --json | jq -c '[.executions[].runs]') $(note_kinds llvmprof.out)" "500 [1] "
