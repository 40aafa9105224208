// Cuts what programs count into windows of time. It only reads the profile.

#ifndef PROFCC_READER_PROFILE_RECORDER_H
#define PROFCC_READER_PROFILE_RECORDER_H

#include "reader/profile/Contents.h"
#include "reader/profile/InputFile.h"

namespace profcc {

/// A reset of the profile has no effect on a window. Errors name the file.
class Recorder {
public:
  explicit Recorder(std::string Path) : Path(std::move(Path)) {}

  /// Begins a window. Without this, the first begins when the file is created.
  llvm::Error start();

  struct Saved {
    bool HasCounts;
    bool LacksSamples; ///< It has none, though a program ran throughout.
  };

  /// Saves the window as a profile. The next window begins with the same
  /// reading, so no count falls between them. TakeSamples is called right after
  /// that reading. If it gives any, they replace those that the profile got.
  llvm::Expected<Saved>
  endWindow(llvm::StringRef Output,
            llvm::function_ref<SamplesByThread()> TakeSamples = nullptr);

private:
  llvm::Expected<Contents> read();

  std::string Path;
  InputFile Watched; ///< Kept open, so that no other file can pass for it.
  Contents Earlier;
};

} // namespace profcc

#endif
