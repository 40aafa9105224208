#!/bin/bash
# A plugin's threads count exactly with musl, which gives it no fixed thread-local offset.
# shellcheck source=test/end-to-end/platforms/platforms.bash
. "$(dirname "$0")/platforms.bash"

platform=musl
build plugin.so -shared -fPIC <<<'double run(double a, double b) { work(100000); return a * b; }'
build host <<'END'
static double (*volatile run)(double, double);
static void *call(void *unused) {
  while (!run) usleep(100);
  if (run(1.5, 4) != 6) abort();
  return unused;
}
int main(void) {
  pthread_t threads[8];
  for (int i = 0; i < 8; i++) {
    if (i == 4) run = dlsym(dlopen("./plugin.so", RTLD_NOW), "run");
    pthread_create(&threads[i], 0, call, 0);
  }
  for (int i = 0; i < 8; i++) pthread_join(threads[i], 0);
  fork();
  call(0);
  wait(0);
}
END
./host
expect "$(entries step) $(entries run)" "1000000 10"
