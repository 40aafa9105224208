#!/bin/bash
# Children made by vfork, posix_spawn, system and popen add to the same profile.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build prog <<'END'
int main(int count, char **arguments) {
  work(count > 1 ? 100 : 1);
  if (count > 1) return 0;
  char *child[] = {"./prog", "child", 0};
  pid_t id = vfork();
  if (id == 0) { work(10); execv(child[0], child); _exit(1); }
  wait(0);
  posix_spawn(&id, child[0], 0, 0, child, environ);
  wait(0);
  return system("./prog child") || pclose(popen("./prog child", "r"));
}
END
./prog
expect "$(entries step) $(entries main)" "411 5"
expect "$(profread --json | jq -c '[.executions[] | [.argv, .runs]]')" '[[["./prog"],1],[["./prog","***"],4]]'
