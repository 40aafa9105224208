#!/bin/bash
# A thread has a bank of its own, whoever started it.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

cat >plugin.c <<'END'
#include <pthread.h>
void spawn(void *(*run)(void *)) { pthread_t thread; pthread_create(&thread, 0, run, 0); }
END
$CLANG -shared -fPIC plugin.c -o plugin.so
cat >body <<'END'
#include <aio.h>
#include <semaphore.h>
#include <threads.h>
static sem_t done;
// None ends before all have counted, so none can take over another's bank.
static void notify(union sigval unused) { work(1000); sem_post(&done); pause(); }
static int standard(void *unused) { notify((union sigval){0}); return 0; }
static void *posix(void *unused) { standard(0); return 0; }
static int seven(void *unused) { return 7; }
int main(void) {
  sem_init(&done, 0, 0);
  struct sigevent event = {.sigev_notify = SIGEV_THREAD, .sigev_notify_function = notify};
  timer_t timer;
  timer_create(CLOCK_MONOTONIC, &event, &timer);
  timer_settime(timer, 0, &(struct itimerspec){{0, 0}, {0, 1}}, 0);
  char byte;
  struct aiocb request = {.aio_fildes = open("body", O_RDONLY), .aio_buf = &byte, .aio_nbytes = 1, .aio_sigevent = event};
  aio_read(&request);
  thrd_t thread;
  thrd_create(&thread, standard, 0);
  // This library's pthread_create is the C library's, whatever the program defines.
  ((void (*)(void *))dlsym(dlopen("./plugin.so", RTLD_NOW | RTLD_DEEPBIND), "spawn"))(posix);
  for (int i = 0; i < 4; i++) sem_wait(&done);
  int result;
  thrd_create(&thread, seven, 0);
  thrd_join(thread, &result);
  _exit(result); // Leaves the live file to be looked at.
}
END
for way in segment thread-local; do
  build prog --prof-addressing=$way <body
  rm -rf llvmprof.out .llvmprof.out.live
  expect_status 7 ./prog
  expect "$(entries step) $(live_banks)" "4000 6"
done
