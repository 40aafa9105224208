#!/bin/bash
# Code that later passes or the linker lower has a cost too.
# shellcheck source=test/end-to-end/cost/cost.bash
. "$(dirname "$0")/cost.bash"

cat >main.cpp <<'EOF'
#include <coroutine>
struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> handle;
};
volatile int sink;
struct Shape { virtual void draw() { sink = 2; } } shape, *volatile some = &shape;
Task later() { sink = 1; co_return; }
int main() { later().handle.resume(); some->draw(); }
EOF
for level in -O0 -O2; do
  for link in -fno-lto -flto; do
    profc++ -std=c++20 "$level" "$link" -fuse-ld=lld main.cpp -o main
    ./main
    expect "$(query '[.functions[] | select(.name | test("^(_Z5laterv|_ZN5Shape4drawEv)$")).cost > 0]')" '[true,true]'
  done
done
