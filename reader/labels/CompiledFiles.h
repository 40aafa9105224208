// The source files of a profile, and the modules that have code of each. This
// is far quicker to find than a whole model.

#ifndef PROFCC_READER_LABELS_COMPILEDFILES_H
#define PROFCC_READER_LABELS_COMPILEDFILES_H

#include "format/description/Encoding.h"
#include "reader/profile/DividedProfile.h"
#include "reader/sources/Files.h"

namespace profcc {

struct CompiledFiles {
  struct Module {
    std::size_t BuildIndex = 0;
    const ModuleCounts *Counts = nullptr;
    std::uint64_t FirstWord = 0; ///< Of its counters, in a share.
    /// The index in M.Files of each of its own. The first is the one compiled.
    std::vector<std::uint32_t> Files;
  };

  /// The result refers to Counts.
  static llvm::Expected<CompiledFiles>
  find(const DividedProfile &Counts, llvm::ArrayRef<PathMapping> Mappings);

  llvm::Expected<DescriptionReader> open(const Module &Wanted) const;
  /// Names the profile and the image in front of an error.
  llvm::Error blame(const Module &Faulty, llvm::Error Cause) const;

  const DividedProfile &Counts;
  Model M; ///< It has nothing but files.
  std::vector<Module> Modules;
};

} // namespace profcc

#endif
