// Chooses functions and files by what a user typed.

#ifndef PROFCC_READER_MODEL_FILTER_H
#define PROFCC_READER_MODEL_FILTER_H

#include "reader/model/Model.h"

namespace profcc {

/// A pattern is first taken literally, and only if that finds nothing as a
/// glob. So "operator*" finds the multiplication if there is one, and not every
/// operator. An empty list of patterns keeps everything.
struct Filter {
  /// Tried on the linkage and display names, and on the qualified name with or
  /// without template arguments and leading scopes: "get" finds Box<int>::get.
  std::vector<std::string> Functions;
  /// Tried on the path and on each run of its components, so that "a.c",
  /// "src/*.c" and "src" all find /home/src/a.c. If that finds no file,
  /// it is tried on the paths that the files were compiled under.
  std::vector<std::string> Files;
  bool HideSystem = false; ///< Leave out what system headers define.
  std::vector<std::string> Excluded = {}; ///< Like Files, but to leave out.
};

/// The functions that pass, by their name and the file that defines them.
std::vector<const Function *> selectFunctions(const Model &M,
                                              const Filter &Keep = {});

/// Adds to Selected the functions that Keep leaves out for the file that
/// defines them, although they have lines in a file that it keeps. With
/// --file=ops.def, that is the interpreter in vm.c whose body says `#include
/// "ops.def"`.
std::vector<const Function *>
withVisitors(const Model &M, FunctionList Selected, const Filter &Keep);

/// The linkage names that Pattern matches, as Filter::Functions would.
std::vector<llvm::StringRef> selectNames(llvm::ArrayRef<llvm::StringRef> Names,
                                         llvm::StringRef Pattern);

/// The indices of the files that pass. Keep.Functions plays no part.
std::vector<std::uint32_t> selectFiles(const Model &M, const Filter &Keep = {});

} // namespace profcc

#endif
