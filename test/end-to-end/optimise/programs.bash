# shellcheck shell=bash
# A program in two files whose branch goes the way that its arguments say.

cat >pick.c <<'EOF'
int lefts, rights;
__attribute__((noinline)) static void left(void) { lefts++; }
__attribute__((noinline)) static void right(void) { rights++; }
void pick(int which) {
  if (which)
    left();
  else
    right();
}
void unused(void) { lefts = 0; }
EOF
cat >main.c <<'EOF'
void pick(int);
int main(int argc, char **argv) {
  for (int i = 0; i < 1000; i++)
    pick(argc > 1 ? i < 10 : i >= 10);
  return 0;
}
EOF

# Goes left 990 times and right 10 times.
profcc -O2 main.c pick.c -o first
LLVMPROF_OUTPUT=first.out ./first
