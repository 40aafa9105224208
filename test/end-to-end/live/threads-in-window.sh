#!/bin/bash
# A window keeps the kinds of thread, with the names and the number of those that are alive.
# shellcheck source=test/end-to-end/live/live.bash
. "$(dirname "$0")/live.bash"

build server <<'END'
static void *serve(void *unused) {
  pthread_setname_np(pthread_self(), "requests");
  for (int n; scanf("%d", &n) == 1; puts("done"), fflush(stdout)) work(n);
  return 0;
}
int main(void) {
  pthread_t thread;
  work(3);
  pthread_create(&thread, 0, serve, 0);
  pthread_join(thread, 0);
}
END
start_server
./ask 1000
serving() { profread threads --json --thread=serve "$@" | jq -c '.threads[] | [.names, .threads, .running]'; }
expect "$(serving)" '[["requests"],1,1]'
profread record -o window.out -- ./ask 70
stop_server
expect "$(serving window.out)" '[["requests"],1,0]'
expect "$(entries step --thread=requests window.out) $(entries step --thread=main window.out)" "70 0"
