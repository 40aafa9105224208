// In a static program, counted code may run before the C library has set the
// thread pointer: in an ifunc resolver, or as the program's own memcpy. So the
// driver has the linker put this in front of __libc_start_main, and the runtime
// treats all that time as it does a resolver's.

extern "C" {

/// Weak, so that a program without counted code gets no runtime.
[[gnu::weak, gnu::visibility("hidden")]] void __profcc_enter_resolver();

[[gnu::visibility("default")]] int
__real___libc_start_main(long, long, long, long, long, long, long);

[[gnu::visibility("hidden")]] int __wrap___libc_start_main(long A, long B,
                                                           long C, long D,
                                                           long E, long F,
                                                           long G) {
  if (__profcc_enter_resolver)
    __profcc_enter_resolver();
  return __real___libc_start_main(A, B, C, D, E, F, G);
}
}
