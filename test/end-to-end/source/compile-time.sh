#!/bin/bash
# What only the compiler can run is not listed. What a test could still run is.
# shellcheck source=test/end-to-end/source/source.bash
. "$(dirname "$0")/source.bash"

echo 'constexpr int shared(int n) { return n; }' >shared.h
cat >main.cpp <<'EOF'
#include "shared.h"
template <class T> struct Box {};
template <class T> concept Boxed = requires(T t) { []<class U>(Box<U> &) {}(t); };
static_assert(Boxed<Box<int>> && shared(1));
constexpr int twice(int n) { return 2 * n; }
template <class F> constexpr int call(F f) { return f(1); }
constexpr int Limit = [] { return twice(21); }();
constexpr int One = call([](int n) { return n; });
template <class T> constexpr int Size = [] { return sizeof(T); }();
enum { Two = [] { return 2; }() };
consteval int three() { return [] { return 3; }(); }
template <class T> int choose() {
  if constexpr (sizeof(T) > 100)
    return [] { return 1; }();
  constexpr int local = [] { return 0; }();
  return local;
}
constexpr int both(int n) { return n; }
static_assert(both(1));
inline int missed(int n) { return both(n) + [] { return 1; }(); }
constexpr auto kept = [] { return 1; };
struct Never { int (*member)() = [] { return 1; }; };
constexpr int unused() { return 1; }
int main() { return Limit + One + Two + Size<char> + three() + choose<int>() - 49; }
EOF
profc++ -std=c++20 main.cpp -o program
./program
expect "$(query '[.functions[] | select(.entries == 0) | (.file | sub(".*/"; "")) + ":\(.line)"] | sort | join(" ")')" \
  '"main.cpp:18 main.cpp:20 main.cpp:20 main.cpp:21 main.cpp:22 main.cpp:23 shared.h:1"'
