// A static program's C library calls memcpy after it has resolved ifuncs and
// before it sets the thread pointer. The program may define a counted memcpy,
// so this ifunc has the runtime treat that time as it does a resolver's.

extern "C" {

/// Weak, so that a program without counted code gets no runtime.
[[gnu::weak, gnu::visibility("hidden")]] void __profcc_enter_resolver();

[[gnu::visibility("hidden")]] void (*__profcc_resolve_hook())() {
  if (__profcc_enter_resolver)
    __profcc_enter_resolver();
  return nullptr;
}

[[gnu::ifunc("__profcc_resolve_hook"), gnu::visibility("hidden")]] void
__profcc_hook();

[[gnu::visibility("hidden")]] auto *__profcc_static_start = __profcc_hook;
}
