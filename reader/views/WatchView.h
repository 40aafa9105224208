// `profread watch`: how fast the counts of a running program grow.

#ifndef PROFCC_READER_VIEWS_WATCHVIEW_H
#define PROFCC_READER_VIEWS_WATCHVIEW_H

#include "reader/views/View.h"

namespace profcc {

/// Draws one frame for each reading of a profile.
class Watcher {
public:
  /// Takes the reading that the next frame is measured from. Seconds is the
  /// time on any steady clock.
  void remember(const View &V, double Seconds);

  /// On a terminal, text replaces the last frame. JSON is one line.
  void showFrame(const View &V, double Seconds);

private:
  struct Counts : Amounts {
    std::uint64_t Entries = 0;
  };

  void followFunctions(const Model &M);

  /// The program of the earlier reading, and for each of its functions a hash
  /// of the name, file and shape.
  std::weak_ptr<Structure> Source;
  std::vector<std::uint64_t> Identities;
  std::vector<Counts> Earlier;
  double EarlierSeconds = 0;
};

} // namespace profcc

#endif
