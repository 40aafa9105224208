struct block {
  int words[20];
} copy, *volatile source;
int *_Atomic shared;
int seen;

int main(int argc, char **argv) {
  (void)argv;
  if (argc > 1) {
    copy = *source; // runs 1
    seen = 1;       // runs 0
  } else {
    seen = *shared; // runs 1
    seen += 2;      // runs 0
  }
  return seen; // runs 0
}
