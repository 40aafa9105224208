// Tells which instrumented object files an ELF file is made of.

#ifndef PROFCC_READER_CLI_IMAGE_H
#define PROFCC_READER_CLI_IMAGE_H

#include "llvm/Support/Error.h"

#include <cstdint>
#include <string>
#include <vector>

namespace profcc {

/// The ModuleHeader::Hash of each. A file that has none is an error.
llvm::Expected<std::vector<std::uint64_t>>
readModuleHashes(const std::string &Path);

} // namespace profcc

#endif
