static int weigh(int i) {
#ifdef FANCY
  if (i % 4 == 0) // runs 20
    return 0;     // runs 5
#endif
  return i >= 0; // runs 25
}

int NAME(int rounds) {
  int total = 0;
  for (int i = 0; i < rounds; i++)
    total += weigh(i); // runs 30
  return total;
}
