static int values[1000];

__attribute__((target_clones("default", "sse4.2", "avx2"))) int odd(void) {
  int found = 0;
  for (int i = 0; i < 1000; i++)
    if (values[i] & 1) // runs 6000
      found++;         // runs 1500
  return found;        // runs 6
}

int main(void) {
  for (int i = 0; i < 1000; i += 4)
    values[i] = 1;
  return odd() + odd() + odd() != 750;
}
