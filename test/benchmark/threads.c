/* Shares a fixed amount of work among as many threads as its argument says. */
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>

enum { MOST_THREADS = 64, WORK = 1 << 28 };

__attribute__((noinline)) uint64_t step(uint64_t x, long round) {
  return round % 16 ? x + (x >> 7) : x * 6364136223846793005u + 1;
}

static void *worker(void *rounds) {
  uint64_t x = 1;
  for (long round = 0; round < (long)rounds; round++)
    x = step(x, round);
  return (void *)x;
}

int main(int count, char **arguments) {
  pthread_t threads[MOST_THREADS];
  long wanted = atol(arguments[count - 1]);
  for (long i = 0; i < wanted; i++)
    pthread_create(&threads[i], NULL, worker, (void *)(WORK / wanted));
  for (long i = 0; i < wanted; i++)
    pthread_join(threads[i], NULL);
}
