// What the sampler knows of a process: whether it counts, where, and its code.

#ifndef PROFCC_READER_SAMPLER_SAMPLEDPROCESS_H
#define PROFCC_READER_SAMPLER_SAMPLEDPROCESS_H

#include "reader/sampler/SampleBatch.h"

namespace profcc {

class SampledProcess {
public:
  /// Null unless the process has counted code, and its profile IsWanted.
  static std::unique_ptr<SampledProcess>
  find(pid_t Id, llvm::function_ref<bool(llvm::StringRef)> IsWanted);

  pid_t id() const { return Id; }
  const std::string &profile() const { return Profile; }
  /// The file that it counts in has changed, as it does with an exec.
  bool hasLeftItsRun() const { return HasLeftItsRun; }
  /// Stopping its threads could make its own use of ptrace fail.
  bool tracesItself() const;
  const std::shared_ptr<const AddressSpace> &code() const { return Code; }

  /// Looks at the mappings of the process again when they may have changed.
  UnwoundStack unwind(pid_t Thread, const Registers &Start, StackMemory &Stack);
  /// Its kind is 0 if the thread has counted nothing yet.
  SampleHome homeOf(pid_t Thread) const;

private:
  explicit SampledProcess(pid_t Id) : Id(Id) {}
  /// Returns whether its code has changed.
  bool refresh(pid_t Thread);
  bool adopt(pid_t Thread, llvm::ArrayRef<MemoryMapping> Mappings);

  pid_t Id;
  ProcFile LiveFile;
  std::string LivePath, Profile;
  bool HasLeftItsRun = false;
  Nanoseconds LastRefresh = 0;
  std::shared_ptr<const AddressSpace> Code;
  std::optional<Unwinder> Stacks;
};

} // namespace profcc

#endif
