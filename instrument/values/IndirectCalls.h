// Counts the targets of indirect calls, under --prof-detail.
//
// Before any optimisation, each indirect call of the source gets an
// *observation*: an annotation, like a mark, that takes the called pointer. It
// follows the call through inlining and cloning. If the optimiser works out the
// pointer, the observation becomes an ordinary mark, which is usually free. The
// others become the inline code that format/file/TargetKeys.h describes.

#ifndef PROFCC_INSTRUMENT_VALUES_INDIRECTCALLS_H
#define PROFCC_INSTRUMENT_VALUES_INDIRECTCALLS_H

#include "instrument/ir/Stages.h"

namespace llvm {
class CallBase;
class Value;
} // namespace llvm

namespace profcc {

struct DescribedCall {
  llvm::CallBase *Call;
  std::uint32_t Index; ///< Into FunctionDescription::Calls.
};

/// The indirect calls of a function that has not been optimised yet.
std::vector<DescribedCall>
indirectCallsOf(llvm::Function &F, const FunctionDescription &Described);

/// After markModule: adds the observations, if Work wants detail.
void observeIndirectCalls(llvm::Module &M, Instrumentation &Work);

bool isObservation(const llvm::Instruction &I);

/// Before counters are placed: replaces each observation of a known function
/// with a mark. Returns whether anything changed; the graph does not.
bool markKnownTargets(llvm::Function &F, Instrumentation &Work);

/// After all optimisation: allocates the counters of the keyed table.
void allocateTargetTable(llvm::Module &M, Instrumentation &Work);

/// Two ways to emit a pointer to the running thread's copy of a counter.
struct CounterFinder {
  using Way = llvm::function_ref<llvm::Value *(std::uint32_t Counter,
                                               llvm::Instruction *Before)>;
  Way Ordinary; ///< One that may be passed to a function.
  Way Quickest; ///< It may be an Emitter::addressInSegment.
};

/// Turns the observations into code, and puts a label in front of each function
/// that a pointer may lead to.
void lowerObservations(llvm::Module &M, CounterFinder Find,
                       Instrumentation &Work);

} // namespace profcc

#endif
