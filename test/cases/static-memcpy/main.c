__attribute__((noinline)) static void *memcpy(void *to, const void *from,
                                              __SIZE_TYPE__ size) {
  for (__SIZE_TYPE__ i = 0; i < size; i++)
    ((char *)to)[i] = ((const char *)from)[i]; // runs 10008
  return to;
}

struct {
  char bytes[1000];
} model, copies[10];
void *volatile place = copies, *volatile origin = &model;
volatile int length = 8;

int main(void) {
  place = memcpy(place, origin, length);
  for (int i = 0; i < 10; i++)
    copies[i] = model;
  return 0;
}
