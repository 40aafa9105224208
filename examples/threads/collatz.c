// Four threads look for the longest Collatz sequence that starts below a limit.
//
//   profcc --prof-run -O2 -pthread collatz.c -- 1000000

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { THREADS = 4 };

struct search {
  unsigned long first, limit;
  unsigned long best, best_steps;
};

static unsigned long step(unsigned long n) {
  if (n % 2 == 0)
    return n / 2;
  return 3 * n + 1;
}

static unsigned long steps_to_one(unsigned long n) {
  unsigned long steps = 0;
  for (; n != 1; n = step(n))
    steps++;
  return steps;
}

static void *search(void *argument) {
  struct search *share = argument;
  for (unsigned long n = share->first; n <= share->limit; n += THREADS) {
    unsigned long steps = steps_to_one(n);
    if (steps > share->best_steps) {
      share->best = n;
      share->best_steps = steps;
    }
  }
  return NULL;
}

int main(int argc, char **argv) {
  unsigned long limit = argc > 1 ? strtoul(argv[1], NULL, 10) : 100000;
  pthread_t threads[THREADS];
  struct search shares[THREADS];
  for (int i = 0; i < THREADS; i++) {
    shares[i] = (struct search){.first = i + 1, .limit = limit, .best = 1};
    if (pthread_create(&threads[i], NULL, search, &shares[i]) != 0) {
      fputs("cannot start a thread\n", stderr);
      return 1;
    }
  }

  struct search *winner = &shares[0];
  for (int i = 0; i < THREADS; i++) {
    pthread_join(threads[i], NULL);
    if (shares[i].best_steps > winner->best_steps)
      winner = &shares[i];
  }
  printf("%lu takes %lu steps\n", winner->best, winner->best_steps);
  return 0;
}
