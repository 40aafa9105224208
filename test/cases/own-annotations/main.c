long tagged(long i) {
  __attribute__((annotate("local"))) long result = __builtin_annotation(i, "");
  if (__builtin_annotation((_Bool)(i < 4), "profcc"))
    result += 100; // runs 4
  return result;   // runs 12
}

int main(void) {
  long total = 0;
  for (long i = 0; i < 12; i++)
    total += tagged(i);
  return total != 466;
}
