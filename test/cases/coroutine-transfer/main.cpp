#include <coroutine>
#include <exception>

static volatile long Sink;

struct Task {
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;

  struct GoBack {
    bool await_ready() noexcept { return false; }
    std::coroutine_handle<> await_suspend(Handle Done) noexcept {
      return Done.promise().Waiter; // runs 31
    }
    void await_resume() noexcept {}
  };
  struct promise_type {
    Task get_return_object() { return {Handle::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    GoBack final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {
      Thrown = std::current_exception(); // runs 9
    }
    std::coroutine_handle<> Waiter = std::noop_coroutine();
    std::exception_ptr Thrown;
  };

  ~Task() { Self.destroy(); }
  bool await_ready() { return false; }
  Handle await_suspend(std::coroutine_handle<> Waiter) {
    if (++Awaited > 30)
      throw 0; // runs 2
    Self.promise().Waiter = Waiter;
    return Self; // runs 30
  }
  void await_resume() {
    if (Self.promise().Thrown)
      std::rethrow_exception(Self.promise().Thrown); // runs 9
  }

  Handle Self;
  static inline int Awaited = 0;
};

extern "C" void step(int I) {
  if (I % 3 == 0 && I > 0)
    throw I;
}

Task inner(int I) {
  step(I);         // runs 30
  Sink = Sink + 1; // runs 21
  co_return;
}

Task outer() {
  for (int I = 0; I < 32; I++) {
    try {
      Sink = Sink + 2; // runs 32
      co_await inner(I);
      Sink = Sink + 3; // runs 21
    } catch (int) {
      Sink = Sink + 4; // runs 11
    }
  }
  Sink = Sink + 5; // runs 1
}

int main() {
  Task Whole = outer();
  Whole.Self.resume();
  return !Whole.Self.done(); // runs 1
}
