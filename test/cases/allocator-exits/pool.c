#include <stdlib.h>

static _Alignas(16) char pool[500][1024];
static int used;

void *malloc(size_t size) {
  if (used == 500 || size > sizeof *pool)
    exit(3); // runs 1
  return pool[used++];
}

void free(void *block) { (void)block; }
