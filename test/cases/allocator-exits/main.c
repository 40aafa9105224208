#include <stdlib.h>

void *blocks[1000];

int main(void) {
  for (int i = 0; i < 1000; i++)
    blocks[i] = malloc(1000); // runs 501
  return 0;                   // runs 0
}
