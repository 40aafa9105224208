#include <coroutine>

int steps;

struct Left {
  virtual int left() = 0;
  virtual ~Left() = default;
};

struct Right {
  virtual int right() = 0;
  virtual ~Right() = default;
};

struct Both : Left, Right {
  ~Both() override { steps++; }            // runs 10
  int left() override { return steps++; }  // runs 0
  int right() override { return steps++; } // runs 10
};

struct Shared : virtual Left {
  Shared() { steps++; }                   // runs 10
  ~Shared() override { steps++; }         // runs 10
  int left() override { return steps++; } // runs 10
};

struct Task {
  struct promise_type {
    Task get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};

struct Ready : std::suspend_always {
  bool await_suspend(std::coroutine_handle<>) { return false; }
};

Task wait() {
  co_await Ready{}; // runs 10
}

auto Step = [] { return steps++; }; // runs 10

int main() {
  int (*volatile Pointer)() = Step;
  for (int I = 0; I < 10; I++) {
    Right *volatile Second = new Both;
    Second->right();
    delete Second;
    Left *volatile Base = new Shared;
    Base->left();
    delete Base;
    Pointer();
    wait();
    try {
      throw I;
    } catch (int) {
      steps++; // runs 10
    }
  }
}
