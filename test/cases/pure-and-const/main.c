__attribute__((const)) int square(int x);
__attribute__((pure)) int peek(const int *at);
__attribute__((const)) int checked(int x);
static volatile int sink;

__attribute__((const, noinline)) static int local_cube(int x) {
  return x * x * x;
}

int main(int count, char **arguments) {
  (void)arguments;
  int total = 0;
  square(count);
  for (int i = 0; i < 20; i++) {
    total += square(count) + square(count) + peek(&count);
    total += local_cube(count) + local_cube(count);
  }
  for (int i = 0; i < total; i++) {
    int result = checked(i); // runs 4
    sink = result;           // runs 3
  }
  return 1; // runs 0
}
