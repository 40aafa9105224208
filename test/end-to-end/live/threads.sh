#!/bin/bash
# threads and --thread tell the main thread, workers and a child apart, also after a merge.
# shellcheck source=test/end-to-end/live/live.bash
. "$(dirname "$0")/live.bash"

build prog <<'END'
static void *worker(void *unused) { pthread_setname_np(pthread_self(), "io-1"); work(100); return 0; }
static void *logger(void *unused) { work(20); return 0; }
int main(void) {
  pthread_t thread;
  for (int i = 0; i < 4; i++) {
    pthread_create(&thread, 0, i ? worker : logger, 0);
    pthread_join(thread, 0);
  }
  if (!fork()) work(4000), exit(0);
  wait(0);
  work(5);
}
END
./prog
profread merge -o merged.out llvmprof.out
check() {
  expect "$(profread threads --json "$1" | jq -c '[.threads[] | [.display, .threads, .names]] | sort')" \
    '[["child",1,[]],["logger",1,[]],["main",1,[]],["worker",3,["io-1"]]]'
  for pair in main:5 child:4000 worker:300 'io-*:300' started:320 '{main,logger}:25'; do
    expect "${pair%:*}:$(entries step --thread="${pair%:*}" "$1")" "$pair"
  done
}
check llvmprof.out
rm prog
check merged.out
profread threads >shown
contains shown prog+0x
lacks shown 'Cost is an estimate'
# main creates and joins four threads.
contains shown 'no price: 4 to pthread_create, 4 to pthread_join, 3 to pthread_self'
refuses 1 "no thread matches 'wroker'; did you mean" functions --thread=wroker merged.out
refuses 1 'did you mean' threads --function=stpe merged.out
