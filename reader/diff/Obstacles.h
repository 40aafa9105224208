// Why the difference between two profiles may say nothing about a change to the
// code. A gate refuses to judge such a pair.

#ifndef PROFCC_READER_DIFF_OBSTACLES_H
#define PROFCC_READER_DIFF_OBSTACLES_H

#include "reader/model/Measure.h"

namespace profcc {

/// The kinds of note that are obstacles, which are what --despite takes.
llvm::ArrayRef<llvm::StringRef> obstacleKinds();

/// The notes of both profiles, and those on how the two differ in their making.
std::vector<Note> notesOnPair(const Model &Old, const Model &New, Measure By);

} // namespace profcc

#endif
