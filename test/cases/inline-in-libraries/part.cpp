template <typename T> __attribute__((noinline)) T kept(T X) { return X; }

inline int clamp(int X) {
  if (X > 7)
    return 7;     // runs 36
  return kept(X); // runs 24
}

int NAME(int Rounds) {
  int Total = 0;
  for (int I = 0; I < Rounds; I++)
    Total += clamp(I) + (I > 7 ? kept(0) : 0);
  return Total;
}
