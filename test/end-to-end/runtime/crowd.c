// Runs as many threads at once as its argument says. Each enters step 10 times.
// With two arguments it ends by _exit.

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

static pthread_barrier_t Gate;

void step(void) {}

static void *run(void *Unused) {
  for (int I = 0; I < 10; ++I)
    step();
  pthread_barrier_wait(&Gate);
  return Unused;
}

int main(int Count, char **Arguments) {
  int Size = atoi(Arguments[1]);
  pthread_t Threads[Size];
  pthread_barrier_init(&Gate, NULL, Size);
  for (int I = 0; I < Size; ++I)
    pthread_create(&Threads[I], NULL, run, NULL);
  for (int I = 0; I < Size; ++I)
    pthread_join(Threads[I], NULL);
  if (Count > 2)
    _exit(0);
}
