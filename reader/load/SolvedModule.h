// A module with its description unpacked and its values worked out. A feature
// that has a part of its own in descriptions reads it through forEachModule.

#ifndef PROFCC_READER_LOAD_SOLVEDMODULE_H
#define PROFCC_READER_LOAD_SOLVEDMODULE_H

#include "format/description/Costs.h"
#include "format/description/Encoding.h"
#include "reader/load/Structure.h"
#include "reader/load/Values.h"

namespace profcc {

struct SolvedModule {
  static llvm::Expected<SolvedModule> open(const LoadedModule &Module);

  const ModuleDescription &description() const { return Reader.module(); }

  /// Calls Charge with the instructions that each line ran, and Call with each
  /// call that left the module. Their locations name a copy. Returns whether
  /// the instructions are estimates, or nothing if the module has no costs.
  llvm::Expected<std::optional<bool>> readCosts(
      llvm::ArrayRef<std::uint32_t> CopiesWithCode, bool FoldInlined,
      llvm::function_ref<void(CodeLocation, double Instructions)> Charge,
      llvm::function_ref<void(std::uint32_t Copy, UncountedCall)> Call) const;

  const LoadedModule &Loaded;
  DescriptionReader Reader;
  std::vector<SolvedValue> Values; ///< By ValueId.
};

/// The indices of the copies that have code. Parts number only those, so the
/// function N of a part is Module.Copies[copiesWithCode(Module)[N]].Function.
std::vector<std::uint32_t> copiesWithCode(const LoadedModule &Module);

/// Names the profile and the module in front of an error.
llvm::Error inModule(const LoadedModule &Module, llvm::Error Cause);

/// Visits the modules of a model one at a time, in order, while the next are
/// being unpacked. Stops at the first error.
llvm::Error
forEachModule(const Model &M,
              llvm::function_ref<llvm::Error(const SolvedModule &)> Visit);

} // namespace profcc

#endif
