// The source of the kept profiles. Their line numbers depend on this text.

#include <pthread.h>

int never(void) { return 0; }

int classify(int Number) {
  switch (Number % 4) {
  case 0:
    return 1;
  case 1:
  case 2:
    return 2;
  default:
    return Number < 0 ? never() : 3;
  }
}

void *run(void *Total) {
  for (int I = 0; I < 100; ++I)
    *(int *)Total += classify(I);
  return NULL;
}

int main(void) {
  int Totals[2] = {0, 0};
  pthread_t Thread;
  pthread_create(&Thread, NULL, run, &Totals[0]);
  run(&Totals[1]);
  pthread_join(Thread, NULL);
  return Totals[0] + Totals[1] != 400;
}
