// Which functions of the C and C++ libraries may call counted code.

#ifndef PROFCC_READER_CALLS_CALLBACKS_H
#define PROFCC_READER_CALLS_CALLBACKS_H

#include "llvm/ADT/StringRef.h"

namespace profcc {

/// True for `qsort`, and for any function of which nothing is known. False for
/// `strlen`. A program's own `malloc` is not thought of here.
bool mayCallBack(llvm::StringRef LinkageName);

} // namespace profcc

#endif
