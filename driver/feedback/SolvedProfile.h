// Reads a whole profile, and gives its counts the form that the optimiser
// takes.

#ifndef PROFCC_DRIVER_FEEDBACK_SOLVEDPROFILE_H
#define PROFCC_DRIVER_FEEDBACK_SOLVEDPROFILE_H

#include "instrument/ir/RecordedProfile.h"

namespace profcc {

struct Model;

class SolvedProfile {
public:
  /// Fails unless Path is a profile with counts.
  static llvm::Expected<SolvedProfile> read(const std::string &Path);

  /// What all compiles need: everything but the functions.
  const RecordedProfile &common() const { return Common; }
  /// Whether a program is still adding to it.
  bool isInUse() const;

  std::vector<RecordedFunction>
  functionsNamed(llvm::ArrayRef<llvm::StringRef> Names) const;

  std::size_t functionCount() const;
  /// Visits each function with its number, from several threads at once.
  void forEachFunction(
      llvm::function_ref<void(std::size_t, const RecordedFunction &)> Visit)
      const;

private:
  std::shared_ptr<Model> Whole;
  RecordedProfile Common;
  double Total = 0; ///< Of the cost or, if the profile has none, of the work.
};

} // namespace profcc

#endif
