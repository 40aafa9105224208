#ifdef __aarch64__
#define CHOOSE "add %w0, %w1, 1; cmp %w1, 10; b.lt %l2; cmp %w1, 25; b.ge %l3"
#else
#define CHOOSE "lea 1(%1), %0; cmp $10, %1; jl %l2; cmp $25, %1; jge %l3"
#endif

static volatile long sink;

int choose(int i) {
  int next;
  asm goto(CHOOSE : "=&r"(next) : "r"(i) : "cc" : low, high);
  sink += 1; // runs 15
low:
  sink += 2; // runs 25
  return next;
high:
  sink += 3; // runs 5
  return next;
}

int main(void) {
  int total = 0;
  for (int i = 0; i < 30; i++)
    total += choose(i); // runs 30
  return total != 465;
}
