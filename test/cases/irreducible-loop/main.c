int total;

void copy(int count) {
  int rounds = (count + 2) / 3;
  switch (count % 3) {
    do {
    case 0:
      total += 1; // runs 12
    case 2:
      total += 1; // runs 15
    case 1:
      total += 1; // runs 18
    } while (--rounds > 0);
  }
}

void zigzag(int left) {
  if (left & 1)
    goto odd;
even:
  left -= 1; // runs 9
odd:
  left -= 1; // runs 10
  if (left > 0)
    goto even;
}

int main(void) {
  for (int count = 1; count <= 9; count++)
    copy(count);
  zigzag(10);
  zigzag(9);
  return total != 45;
}
