// Compresses a log and expands it again.
#include "bzlib.h"
#include <stdlib.h>
#include <string.h>

static char text[1 << 20], packed[1 << 20], back[1 << 20];

int main(int argc, char **argv) {
  if (argc != 2)
    return 2;
  unsigned size = 0, small = 0;
  for (unsigned i = 0; i < 9000; i++)
    size += sprintf(text + size, "%u GET /item/%u?page=%u %s\n", i * 37,
                    i * i % 1009, i % 13, i % 7 ? "ok" : "missing");
  for (int round = 0; round < 2 * atoi(argv[1]); round++) {
    unsigned large = sizeof back;
    small = sizeof packed;
    if (BZ2_bzBuffToBuffCompress(packed, &small, text, size, 9, 0, 0) ||
        BZ2_bzBuffToBuffDecompress(back, &large, packed, small, 0, 0) ||
        memcmp(text, back, size))
      return 1;
  }
  printf("%u %u\n", size, small);
}
