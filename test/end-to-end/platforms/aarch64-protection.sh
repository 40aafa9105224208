#!/bin/bash
# A counted library keeps its branch protection, which QEMU enforces.
# shellcheck source=test/end-to-end/platforms/platforms.bash
. "$(dirname "$0")/platforms.bash"

# Debian 12's start-up files are not marked as protected, so the library goes without.
build libwork.so -mbranch-protection=standard -fPIC -shared -nostartfiles --prof-detail <<'END'
static void on_signal(int number) { work(2); }
static void *(*volatile routine)(void *);
static void *start(void *unused) { work(3); return unused; }
void run(void) {
  signal(SIGUSR1, on_signal);
  raise(SIGUSR1);
  routine = start;
  routine(0);
  pthread_t thread;
  pthread_create(&thread, 0, start, 0);
  pthread_join(thread, 0);
}
END
readelf -n libwork.so >notes
contains notes "BTI, PAC"
build program -mbranch-protection=standard ./libwork.so <<<'void run(void); int main(void) { run(); }'
QEMU_CPU=max,pauth-impdef=on ./program
expect "$(entries step) $(entries start)" "8 2"
profread callers start >table
contains table run
