// What a reader of bitcode needs in order to match it with a profile.

#ifndef PROFCC_INSTRUMENT_DESCRIBE_INSPECT_H
#define PROFCC_INSTRUMENT_DESCRIBE_INSPECT_H

#include <cstdint>
#include <optional>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace profcc {

/// FunctionDescription::Shape of a function that is not yet instrumented. Its
/// blocks are in the order of its description's.
std::uint64_t shapeOf(llvm::Function &F);

/// ModuleHeader::Hash, if the module is instrumented.
std::optional<std::uint64_t> descriptionHashOf(const llvm::Module &M);

} // namespace profcc

#endif
