// Clang writes functions that only lead to another, and gives them its lines.

#ifndef PROFCC_READER_LOAD_FORWARDERS_H
#define PROFCC_READER_LOAD_FORWARDERS_H

#include "reader/model/Model.h"

namespace profcc {

/// Sets Function::Forwards. The calls must have their targets.
void findForwarders(Model &M);

} // namespace profcc

#endif
