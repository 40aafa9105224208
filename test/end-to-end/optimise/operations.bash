# shellcheck shell=bash
# A program whose virtual call goes to Add 9,990 times and to Multiply 10 times.

cat >run.cpp <<'END'
struct Op { virtual unsigned apply(unsigned) const = 0; };
struct Add : Op { unsigned apply(unsigned x) const override { return x + 3; } };
struct Multiply : Op { unsigned apply(unsigned x) const override { return x * 5; } };
extern "C" [[gnu::noinline]] unsigned run(Op *const *ops, int count) {
  unsigned sum = 0;
  for (int i = 0; i < count; i++)
    sum += ops[i]->apply(i);
  return sum;
}
Add add;
Multiply multiply;
Op *ops[10000];
int main() {
  for (int i = 0; i < 10000; i++)
    ops[i] = i % 1000 ? static_cast<Op *>(&add) : &multiply;
  return run(ops, 10000) != 50204970;
}
END
profc++ -O2 --prof-detail run.cpp -o first
LLVMPROF_OUTPUT=first.out ./first
