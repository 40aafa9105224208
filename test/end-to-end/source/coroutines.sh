#!/bin/bash
# A coroutine's state machine adds nothing to its lines and branches.
# shellcheck source=test/end-to-end/source/source.bash
. "$(dirname "$0")/source.bash"

counts_as_stated main.cpp -std=c++20 <<'EOF'
#include <coroutine>
struct Numbers {
  struct promise_type {
    Numbers get_return_object() { return {Handle::from_promise(*this)}; } // runs 2
    std::suspend_always initial_suspend() { return {}; }                  // runs 2
    std::suspend_always final_suspend() noexcept { return {}; }           // runs 1
    std::suspend_always yield_value(int) { return {}; }                   // runs 4
    void return_value(int) {}                                             // runs 1
    void unhandled_exception() {}                                         // runs 0
  };
  using Handle = std::coroutine_handle<promise_type>;
  Handle handle;
};
Numbers upTo(int n) {                 // runs 2
  for (int i = 0; i < n; i++)         // runs 5, 4:1, loop 2x4
    co_yield i ? 1 : 2;               // runs 4, 2:2
  co_await std::suspend_never{};      // runs 1
  co_return n > 2 && n < 9;           // runs 1, 1:0, 1:0
}
int main() {                          // runs 1
  auto whole = upTo(3).handle;        // runs 1
  while (!whole.done())               // runs 5, 4:1, loop 1x4
    whole.resume();                   // runs 4
  auto dropped = upTo(3).handle;      // runs 1
  dropped.resume();                   // runs 1
  dropped.destroy();                  // runs 1
}
EOF
