// Says which code a run must have reached for an edit to make a difference.
//
// A run behaves as before until it first comes to changed code. So an edit
// within a statement concerns only the runs that began that statement. But some
// edits change where control goes without being reached: a new `case` takes
// runs from `default`. Those concern all who ran the function. And what is
// outside any function, such as a macro, a type or a variable, has no count.

#ifndef PROFCC_READER_LABELS_EDITPLACEMENT_H
#define PROFCC_READER_LABELS_EDITPLACEMENT_H

#include "reader/labels/LineReach.h"
#include "reader/labels/Revisions.h"

namespace profcc {

/// Lines are those of the compiled text.
struct EditPlacement {
  struct Unplaced {
    SourceLine Where;
    const char *What; ///< As in "changes a macro or another directive".
  };

  std::set<SourceLine> Lines;
  std::set<std::uint32_t> Functions; ///< By their index.
  std::vector<Unplaced> Rest;        ///< The first of each file.

  /// Adds the edits of one file.
  void add(std::uint32_t File, const RevisionPair &Texts,
           llvm::ArrayRef<PlacedFunction> All);
};

} // namespace profcc

#endif
