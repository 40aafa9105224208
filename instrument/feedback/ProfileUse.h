// Adds the passes of LLVM's that act on recorded targets and sizes. LLVM runs
// them by itself only when it has read a profile in its own format.

#ifndef PROFCC_INSTRUMENT_FEEDBACK_PROFILEUSE_H
#define PROFCC_INSTRUMENT_FEEDBACK_PROFILEUSE_H

#include <memory>

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace profcc {

struct Instrumentation;

void registerProfileUse(llvm::PassBuilder &Builder,
                        const std::shared_ptr<Instrumentation> &Work);

} // namespace profcc

#endif
