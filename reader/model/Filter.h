// Chooses functions and files by what a user typed.

#ifndef PROFCC_READER_MODEL_FILTER_H
#define PROFCC_READER_MODEL_FILTER_H

#include "reader/model/Model.h"

namespace profcc {

/// A pattern keeps what it equals or, if there is none, what it matches as a
/// glob, so "operator*" finds just that. An empty list keeps everything.
struct Filter {
  /// Tried on the linkage and display names, and on the qualified name with or
  /// without template arguments and leading scopes: "get" finds Box<int>::get.
  std::vector<std::string> Functions;
  /// Tried on the path and on each run of its components, so that "a.c",
  /// "src/*.c" and "src" all find /home/src/a.c.
  std::vector<std::string> Files;
  bool HideSystem = false; ///< Leave out what system headers define.
};

/// The functions that pass, by their name and the file that defines them.
std::vector<const Function *> selectFunctions(const Model &M,
                                              const Filter &Keep = {});

/// The indices of the files that pass. Keep.Functions plays no part.
std::vector<std::uint32_t> selectFiles(const Model &M, const Filter &Keep = {});

} // namespace profcc

#endif
