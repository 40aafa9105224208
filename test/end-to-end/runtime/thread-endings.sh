#!/bin/bash
# Destructors at thread exit, pthread_exit and cancellation are all counted.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

cat >main.cpp <<'END'
#include <pthread.h>
#include <unistd.h>
extern "C" {
void local() {}
void keyed() {}
void unwound() {}
void never() {}
}
struct Local { ~Local() { local(); } };
struct Guard { ~Guard() { unwound(); } };
pthread_key_t key;
void *run(void *way) {
  thread_local Local mine;
  Guard guard;
  pthread_setspecific(key, &key);
  if (way == (void *)1) pthread_exit(nullptr);
  if (way == (void *)2) { pause(); never(); }
  return nullptr;
}
int main() {
  // Setting the key again asks for all four rounds of destructors.
  pthread_key_create(&key, [](void *value) { keyed(); pthread_setspecific(key, value); });
  for (long i = 0; i < 30; i++) {
    pthread_t thread;
    pthread_create(&thread, nullptr, run, (void *)(i % 3));
    if (i % 3 == 2) pthread_cancel(thread);
    pthread_join(thread, nullptr);
  }
  pthread_exit(nullptr);
}
END
for level in -O0 -O2; do
  profc++ $level -pthread main.cpp
  ./a.out
  expect "$(entries local) $(entries keyed) $(entries unwound) $(entries never)" "30 120 30 0"
done
