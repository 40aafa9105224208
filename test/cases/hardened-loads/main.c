int run(const char *next) {
  static void *labels[] = {&&count, &&add, &&mix, &&done};
  int x = 0, y = 1;
  goto *labels[(int)*next++];
count:
  x++;
  if (x & 1)
    goto add;
  goto *labels[(int)*next++];
add:
  y += x;
  if (y % 3 == 0)
    goto mix;
  goto *labels[(int)*next++];
mix:
  for (int i = 0; i < x; i++)
    y ^= i;
  if (y % 7 == 0)
    goto count;
  goto *labels[(int)*next++];
done:
  return x + y; // runs 1
}

int main(void) {
  const char *volatile program = "\0\3";
  return run(program) != 3;
}
