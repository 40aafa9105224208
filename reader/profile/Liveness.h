// Tells whether the thread that owns a bank is still running.

#ifndef PROFCC_READER_PROFILE_LIVENESS_H
#define PROFCC_READER_PROFILE_LIVENESS_H

#include "format/Layout.h"

namespace profcc {

/// False also for a thread that the reader cannot see: one of another machine,
/// another boot or another pid namespace.
bool isAlive(layout::Owner Who);

} // namespace profcc

#endif
