// With -flto an object file is bitcode, and its description is a constant.

#ifndef PROFCC_READER_OBJECTS_LTOOBJECT_H
#define PROFCC_READER_OBJECTS_LTOOBJECT_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <string>

namespace profcc {

/// What the modules section of the object will hold once it is machine code,
/// but for the offsets of its counters. Empty if it is not instrumented.
llvm::Expected<std::string> readModulesSection(llvm::MemoryBufferRef Object);

} // namespace profcc

#endif
