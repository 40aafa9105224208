/* The runtime's side of profcc.h. Include that, and do not copy this. */

#ifndef PROFCC_HAS_RUNTIME
#define PROFCC_HAS_RUNTIME 1

#ifdef __cplusplus
extern "C"
#endif
    __attribute__((visibility("hidden"))) void
    __profcc_set_label(const char *);

#endif
