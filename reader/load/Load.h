// Makes the model of a profile.

#ifndef PROFCC_READER_LOAD_LOAD_H
#define PROFCC_READER_LOAD_LOAD_H

#include "reader/model/Model.h"

namespace profcc {

class FileLocator;

struct LoadOptions {
  /// The files that it finds in one location become one.
  const FileLocator *Locator = nullptr;
  /// Give the cost of inlined code to the function that holds it.
  bool FoldInlined = false;
  /// A function that was built in two ways comes twice, each time with one
  /// graph, and one that has no code is left out.
  bool KeepVariants = false;
  /// Keep what reloadModel needs to be quick.
  bool WillReload = false;
};

/// The functions come without bodies. An error names the profile and the cause.
llvm::Expected<Model> loadModel(Profile Counts,
                                const LoadOptions &Options = {});

/// Makes M the model of other counts: a later reading, or other threads. If
/// they are of the same modules, the functions stay where they are and get new
/// counts, and only the modules whose counters differ are unpacked again.
llvm::Error reloadModel(Model &M, Profile Counts, const LoadOptions &Options);

} // namespace profcc

#endif
