// The names of functions in the exports of stacks: folded and pprof.

#ifndef PROFCC_READER_EXPORTS_FRAMENAMES_H
#define PROFCC_READER_EXPORTS_FRAMENAMES_H

#include "reader/calls/CallTree.h"

#include <map>

namespace profcc {

/// The readers of these formats know a function only by its name. Functions of
/// one name in different files therefore get their file's, as in "f [a.c]".
class FrameNames {
public:
  FrameNames(const Model &M, const CallTree &Tree);

  /// Printable text.
  const std::string &of(const Frame &F) const { return Names.at(F.key()); }

private:
  std::map<Frame::Key, std::string> Names;
};

} // namespace profcc

#endif
