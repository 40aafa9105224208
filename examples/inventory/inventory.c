// Adds up deliveries by part number in a hash table. It is slower than it
// should be, and docs/guide.md finds out why.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BUCKETS = 4096, PARTS = 5000, DELIVERIES = 200000 };

struct part {
  char number[16];
  long stock;
  struct part *next;
};

static struct part parts[PARTS];
static struct part *buckets[BUCKETS];
static int known_parts;

static unsigned hash(const char *text) {
  unsigned value = 0;
  for (; *text; text++)
    value += *text;
  return value % BUCKETS;
}

static int has_number(const struct part *part, const char *number) {
  return strcmp(part->number, number) == 0;
}

static struct part *find(const char *number) {
  struct part *part = buckets[hash(number)];
  while (part && !has_number(part, number))
    part = part->next;
  return part;
}

static struct part *add(const char *number) {
  struct part **bucket = &buckets[hash(number)];
  struct part *part = &parts[known_parts++];
  strcpy(part->number, number);
  part->next = *bucket;
  return *bucket = part;
}

static void deliver(const char *number, int amount) {
  struct part *part = find(number);
  if (!part)
    part = add(number);
  part->stock += amount;
}

int main(void) {
  for (int i = 0; i < DELIVERIES; i++) {
    char number[16];
    snprintf(number, sizeof number, "P-%05d", i * 7919 % PARTS);
    deliver(number, 1 + i % 9);
  }
  printf("%d parts, %ld of P-00042\n", known_parts, find("P-00042")->stock);
  return EXIT_SUCCESS;
}
