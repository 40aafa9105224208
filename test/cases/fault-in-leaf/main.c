static int cell;
long total;

__attribute__((noinline)) static void poke(volatile int *at) {
  *at = 1;    // runs 41
  total += 1; // runs 40
}

int main(void) {
  for (int i = 0; i < 100; i++) {
    poke(i == 40 ? 0 : &cell); // runs 41
    total += 2;                // runs 40
  }
  return 0; // runs 0
}
