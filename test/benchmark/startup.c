// The program that the script `startup` measures. It prints one figure.
// usage: startup processes|short|live|memory COUNT [PROGRAM]

#include <pthread.h>
#include <semaphore.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;
extern void (*const Functions[])(void);
extern const int FunctionCount;

static sem_t Started;

static double microseconds(void) {
  struct timespec Now;
  clock_gettime(CLOCK_MONOTONIC, &Now);
  return Now.tv_sec * 1e6 + Now.tv_nsec / 1e3;
}

// Calls five functions that lie far apart.
static void *work(void *Index) {
  for (int I = 0; I < 5; ++I)
    Functions[((long)Index + I * 199L) % FunctionCount]();
  return NULL;
}

static void *workAndStay(void *Index) {
  work(Index);
  sem_post(&Started);
  pause();
  return NULL;
}

static void startOne(const char *Mode, long Index, char **Command) {
  pthread_t Thread;
  pid_t Child;
  if (strcmp(Mode, "processes") == 0) {
    if (posix_spawn(&Child, Command[0], NULL, NULL, Command, environ))
      exit(1);
    wait(NULL);
    return;
  }
  int IsShort = strcmp(Mode, "short") == 0;
  if (pthread_create(&Thread, NULL, IsShort ? work : workAndStay,
                     (void *)Index))
    exit(1);
  if (IsShort)
    pthread_join(Thread, NULL);
  else
    sem_wait(&Started);
}

int main(int Count, char **Arguments) {
  if (Count < 3)
    return 0;
  long Times = atol(Arguments[2]);
  sem_init(&Started, 0, 0);
  double Start = microseconds();
  for (long I = 0; I < Times; ++I)
    startOne(Arguments[1], I, Arguments + 3);
  double Each = (microseconds() - Start) / Times;
  struct rusage Usage;
  getrusage(RUSAGE_SELF, &Usage);
  printf("%f\n",
         strcmp(Arguments[1], "memory") ? Each : Usage.ru_maxrss * 1024 / 1e6);
}
