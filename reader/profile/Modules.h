// Walks the modules section of a linked image, or its copy in a profile.

#ifndef PROFCC_READER_PROFILE_MODULES_H
#define PROFCC_READER_PROFILE_MODULES_H

#include "format/file/Module.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <vector>

namespace profcc {

struct FoundModule {
  ModuleHeader Header;
  std::uint64_t Position; ///< Of its header, in the section.
  llvm::ArrayRef<std::uint8_t> Payload;
};

/// Checks each module's magic number, version, width, size and hash.
llvm::Expected<std::vector<FoundModule>>
findModules(llvm::ArrayRef<std::uint8_t> Section);

} // namespace profcc

#endif
