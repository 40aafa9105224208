// The uninstrumented bitcode that --prof-save-bitcode asks for.

#ifndef PROFCC_DRIVER_COMMAND_SAVEDBITCODE_H
#define PROFCC_DRIVER_COMMAND_SAVEDBITCODE_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

#include <string>

namespace llvm {
class Module;
} // namespace llvm

namespace profcc {

class SavedBitcode {
public:
  /// Remembers the module that was compiled from the file Input.
  void keep(llvm::StringRef Input, const llvm::Module &M);

  /// Links the modules that were kept for any of Inputs into Output + ".bc".
  /// Writes nothing if there are none, or if Output is not a regular file.
  llvm::Error writeBeside(llvm::StringRef Output,
                          llvm::ArrayRef<std::string> Inputs) const;

private:
  llvm::StringMap<std::string> ByInput;
};

} // namespace profcc

#endif
