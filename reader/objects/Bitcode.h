// Bitcode that was named as PROGRAM: which functions of a profile are its own,
// and its IR with their counts written in.

#ifndef PROFCC_READER_OBJECTS_BITCODE_H
#define PROFCC_READER_OBJECTS_BITCODE_H

#include "reader/model/Model.h"
#include "reader/text/Terminal.h"

#include <memory>

namespace profcc {

/// LLVM's reader trusts its input, and can crash on a damaged file. False if
/// Action did.
bool survives(llvm::function_ref<void()> Action);

class Bitcode {
public:
  /// An error names the file and the cause.
  static llvm::Expected<std::unique_ptr<Bitcode>> read(const std::string &Path);
  ~Bitcode();

  /// The hash of its description, if it is instrumented.
  std::optional<std::uint64_t> moduleHash() const;

  struct Match {
    std::vector<const Function *> Functions; ///< In the order of the model.
    std::vector<std::string>
        Different; ///< In the profile, but with other code.
  };
  /// Finds the functions of uninstrumented bitcode in M, which must outlive
  /// any later call of printAnnotated.
  Match match(const Model &M);

  /// Prints the IR of those functions or, if there is no list, of the module.
  void printAnnotated(const Terminal &Out,
                      std::optional<FunctionList> Only) const;

private:
  struct Contents;
  explicit Bitcode(std::unique_ptr<Contents> Loaded);

  std::unique_ptr<Contents> Loaded;
};

} // namespace profcc

#endif
