// Spends its time in the system calls that a stop would cut short, and fails if
// one of them is.
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

enum { Size = 1 << 20 };
static unsigned char Sent[Size], Received[Size], Scratch[Size];
static int Pipe[2], Sockets[2];
static volatile sig_atomic_t Ticks;

static void check(int Holds, const char *What) {
  if (Holds)
    return;
  perror(What);
  exit(1);
}

static double now(void) {
  struct timespec Time;
  clock_gettime(CLOCK_MONOTONIC, &Time);
  return Time.tv_sec + Time.tv_nsec / 1e9;
}

static void checkReceived(void) {
  check(__builtin_memcmp(Sent, Received, Size) == 0, "the bytes differ");
}

static void *receive(void *Unused) {
  for (;;) {
    for (long Got = 0, More; Got < Size; Got += More)
      if ((More = read(Pipe[0], Received + Got, Size - Got)) <= 0)
        return Unused;
    checkReceived();
    check(recv(Sockets[0], Received, Size, MSG_WAITALL) == Size, "recv");
    checkReceived();
  }
}

static void transfer(int Turn) {
  struct iovec Halves[] = {{Sent, Size / 2}, {Sent + Size / 2, Size / 2}};
  struct msghdr Message = {.msg_iov = Halves, .msg_iovlen = 2};
  if (Turn % 2) {
    check(write(Pipe[1], Sent, Size) == Size, "write");
    check(send(Sockets[1], Sent, Size, 0) == Size, "send");
  } else {
    check(writev(Pipe[1], Halves, 2) == Size, "writev");
    check(sendmsg(Sockets[1], &Message, 0) == Size, "sendmsg");
  }
}

static void onTick(int Signal) { Ticks += Signal == SIGPROF; }

int main(int Count, char **Arguments) {
  double Each = Count > 1 ? atof(Arguments[1]) : 0.2;
  int Events = epoll_create1(0), Zeros = open("/dev/zero", O_RDONLY);
  struct epoll_event Event;
  for (double End = now() + Each; now() < End;)
    check(epoll_wait(Events, &Event, 1, 7) == 0, "a long epoll_wait");
  for (double End = now() + Each; now() < End;) {
    struct timespec Brief = {0, 1};
    check(epoll_pwait2(Events, &Event, 1, &Brief, 0) == 0, "epoll_wait");
  }
  for (double End = now() + Each; now() < End;) {
    check(read(Zeros, Scratch, Size) == Size, "read");
    check(getrandom(Scratch, Size / 16, 0) == Size / 16, "getrandom");
  }

  for (int Index = 0; Index < Size; ++Index)
    Sent[Index] = Index % 251;
  check(!pipe(Pipe) && !socketpair(AF_UNIX, SOCK_STREAM, 0, Sockets), "pipe");
  pthread_t Receiver;
  pthread_create(&Receiver, 0, receive, 0);
  int Turn = 0;
  for (double End = now() + 2 * Each; now() < End;)
    transfer(Turn++);
  close(Pipe[1]);
  pthread_join(Receiver, 0);

  // The profiling timer and its signal are still the program's own.
  signal(SIGPROF, onTick);
  setitimer(ITIMER_PROF, &(struct itimerval){{0, 4000}, {0, 4000}}, 0);
  while (Ticks < 10)
    ;
  return 0;
}
