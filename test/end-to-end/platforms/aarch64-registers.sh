#!/bin/bash
# A thread's first count keeps every register, even where it allocates thread-local data.
# shellcheck source=test/end-to-end/platforms/platforms.bash
. "$(dirname "$0")/platforms.bash"

cat >plugin.c <<'END'
#include <arm_sve.h>
_Thread_local char large[1 << 20];
svint32_t add(svbool_t lanes, svint32_t a, svint32_t b) { large[0] = 1; return svadd_z(lanes, a, b); }
double mix(long a, long b, long c, long d, long e, long f, long g, long h, double x, double y) {
  return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + x * y;
}
END
cat >host.c <<'END'
#include <arm_sve.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
static void *plugin;
static void *vectors(void *unused) {
  svint32_t (*add)(svbool_t, svint32_t, svint32_t) = dlsym(plugin, "add");
  svint32_t sums = add(svptrue_b32(), svdup_s32(3), svdup_s32(4));
  if (svaddv(svptrue_b32(), sums) != 7 * svcntw()) abort();
  return unused;
}
static void *scalars(void *unused) {
  double (*mix)(long, long, long, long, long, long, long, long, double, double) = dlsym(plugin, "mix");
  if (mix(1, 2, 3, 4, 5, 6, 7, 8, 1.5, 4) != 210) abort();
  return unused;
}
int main(void) {
  plugin = dlopen("./plugin.so", RTLD_NOW);
  pthread_t threads[6];
  for (int i = 0; i < 6; i++) pthread_create(&threads[i], 0, i % 3 ? scalars : vectors, 0);
  for (int i = 0; i < 6; i++) pthread_join(threads[i], 0);
}
END
profcc -O2 -march=armv8-a+sve -fPIC -shared plugin.c -o plugin.so
profcc -O2 -march=armv8-a+sve -pthread host.c
QEMU_CPU=max,sve512=on ./a.out
expect "$(entries add) $(entries mix) $(entries vectors)" "2 4 2"
