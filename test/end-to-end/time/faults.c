// Three faults that counts cannot show: a loop that misses the cache, a lock
// that threads fight over, and a blocking call in a loop.
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum { Links = 1 << 23 };
static pthread_mutex_t Lock = PTHREAD_MUTEX_INITIALIZER;
static volatile unsigned long Sink;

static inline unsigned long mix(unsigned long Hash, long Rounds) {
  for (long Round = 0; Round < Rounds; ++Round)
    Hash += (Round ^ Hash >> 40) + (Round >> 3) + (Round & 5); // busy
  return Hash;
}

__attribute__((noinline)) static unsigned chase(const unsigned *Next) {
  unsigned At = 0;
  for (int Step = 0; Step < 2000000; ++Step)
    At = Next[At]; // misses
  return At;
}

static void *account(void *Unused) {
  for (int Entry = 0; Entry < 20; ++Entry) {
    pthread_mutex_lock(&Lock); // contended
    Sink = mix(Sink, 2000000);
    pthread_mutex_unlock(&Lock);
  }
  return Unused;
}

__attribute__((noinline)) static void poll(void) {
  for (int Try = 0; Try < 100; ++Try)
    usleep(3000); // blocks
}

int main(void) {
  unsigned *Next = malloc(Links * sizeof *Next);
  for (unsigned At = 0; At < Links; ++At)
    Next[At] = (At * 1664525 + 1013904223) % Links;
  Sink = chase(Next);

  pthread_t Threads[4];
  for (int Index = 0; Index < 4; ++Index)
    pthread_create(&Threads[Index], 0, account, 0);
  for (int Index = 0; Index < 4; ++Index)
    pthread_join(Threads[Index], 0);
  poll();
  return 0;
}
