// Coroutines, exceptions and virtual calls use intrinsics that passes lower.
#include <coroutine>
#include <immintrin.h>

struct Source {
  virtual unsigned next();
};

struct Generator {
  struct promise_type {
    unsigned Value;
    Generator get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(unsigned V) {
      return Value = V, initial_suspend();
    }
    void unhandled_exception() { throw; }
    void return_void() {}
  };
  std::coroutine_handle<promise_type> Handle;
};

Generator values(Source &From) {
  while (true)
    co_yield From.next();
}

unsigned first(Source &From) try {
  Generator All = values(From);
  All.Handle.resume();
  _mm_pause();
  return All.Handle.promise().Value + From.next();
} catch (int) {
  return 0;
}
