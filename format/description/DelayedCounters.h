// The part of a description that lists the *delayed* counters: those that a
// loop keeps in a register, and adds to memory only now and then. A thread that
// is stopped in the loop leaves them too low.

#ifndef PROFCC_FORMAT_DESCRIPTION_DELAYEDCOUNTERS_H
#define PROFCC_FORMAT_DESCRIPTION_DELAYEDCOUNTERS_H

#include "format/description/Bytes.h"
#include "format/description/Description.h"

namespace profcc {

inline void describeDelayed(ModuleDescription &Module,
                            llvm::ArrayRef<ValueId> Counters) {
  ByteWriter Out;
  ValueId Last = 0;
  for (ValueId Counter : Counters)
    Out.step(Counter, Last);
  Module.Parts[PartKind::Delayed] = std::move(Out.Bytes);
}

/// Indexed by ValueId. Without a sound list, any counter may be delayed.
inline std::vector<bool> findDelayed(const ModuleDescription &Module) {
  std::size_t End = valueOfCounter(Module.CounterCount);
  auto Part = Module.Parts.find(PartKind::Delayed);
  if (Part == Module.Parts.end())
    return std::vector(End, true);
  std::vector<bool> Delayed(End);
  ByteReader In(Part->second);
  for (ValueId Last = 0; !In.Rest.empty();)
    Delayed[In.step(Last, End, "a counter")] = true;
  return In.failed() ? std::vector(End, true) : Delayed;
}

} // namespace profcc

#endif
