// Serves a link by another compiler's driver, which has the runtime's archive
// but not that of program/Interceptors.cpp.

#include "runtime/interface/Contract.h"

extern "C" [[gnu::weak]] void noInterceptors() asm(PROFCC_INTERCEPTORS);
extern "C" void noInterceptors() {}
