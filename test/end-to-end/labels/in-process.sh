#!/bin/bash
# profcc_set_label divides the counts of one process, however that ends.
# shellcheck source=test/end-to-end/labels/labels.bash
. "$(dirname "$0")/labels.bash"

cat >suite.c <<'END'
#include <profcc.h>
#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>
volatile int sink;
void step(void) { sink++; }
void *steps(void *count) {
  for (long i = 0; i < (long)count; i++)
    step();
  return 0;
}
int main(int argc, char **argv) {
  pthread_t thread;
  steps((void *)1);
  profcc_set_label("thread");
  pthread_create(&thread, 0, steps, (void *)20);
  pthread_join(thread, 0);
  profcc_set_label("child");
  if (fork() == 0)
    return steps((void *)300) != 0;
  wait(0);
  profcc_set_label(0);
  steps((void *)4000);
  profcc_set_label("last");
  steps((void *)50000);
  if (argc > 1)
    raise(SIGKILL);
  return 0;
}
END
profcc -O2 -Wall -Werror suite.c -o suite -pthread
LLVMPROF_LABEL=outer ./suite
expect "$(labels suite.c:10)" '[child=300 last=50000 outer=4001 thread=20]'
expect "$(entries step --label=child)" 300

# First from the live file, and then after the next run has folded that.
rm llvmprof.out
expect_status 137 ./suite killed
expect "$(labels suite.c:10)" '[child=300 last=50000 thread=20]'
./suite
expect "$(labels suite.c:10)" '[child=600 last=100000 thread=40]'
expect "$(affected suite.c 's/long)count/long)count - 1/')" '[child last thread]'
contains notes.txt 'ran outside any label'
# The last code that a killed test ran may have left no count.
expect "$(affected suite.c 's/(void \*)20/(void *)21/')" '[last thread]'
contains notes.txt 'did not reach exit'

rm llvmprof.out
profcc -O2 --prof-counters=covered suite.c -o suite -pthread
./suite
expect "$(labels suite.c:7)" '[last=true thread=true]'
# A child's flags cannot be given to a label, which must then be selected.
expect "$(affected suite.c 's/(void \*)20/(void *)21/')" '[child last thread]'
contains notes.txt 'could not keep its labels apart'

# A copy of the header needs no library.
cp "$ROOT/include/profcc.h" .
gcc -Wall -Werror -I. suite.c -o plain -pthread
./plain
