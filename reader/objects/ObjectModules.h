// Tells which instrumented object files a file of machine code is made of.

#ifndef PROFCC_READER_OBJECTS_OBJECTMODULES_H
#define PROFCC_READER_OBJECTS_OBJECTMODULES_H

#include "reader/profile/Modules.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <string>

namespace profcc {

/// Visits the modules in an ELF file, in an object file for link-time
/// optimisation, or in an archive of those. A file of any other kind has none.
/// What Visit sees lasts only for that call.
llvm::Error forEachModule(const std::string &Path,
                          llvm::function_ref<void(const FoundModule &)> Visit);

/// The ModuleHeader::Hash of each. A file that has none is an error.
llvm::Expected<std::vector<std::uint64_t>>
readModuleHashes(const std::string &Path);

} // namespace profcc

#endif
