// `profread watch`: how fast the counts of a running program grow.

#ifndef PROFCC_READER_VIEWS_WATCHVIEW_H
#define PROFCC_READER_VIEWS_WATCHVIEW_H

#include "reader/views/View.h"

#include <map>

namespace profcc {

/// Draws one frame for each reading of a profile.
class Watcher {
public:
  /// Takes the reading that the next frame is measured from. Seconds is the
  /// time on any steady clock.
  void remember(const View &V, double Seconds);

  /// On a terminal, text replaces the last frame. JSON is one line.
  void showFrame(const View &V, double Seconds) const;

  struct Counts {
    std::uint64_t Entries = 0;
    std::uint64_t Work = 0;
    std::uint64_t Cost = 0;
  };
  /// The name, file and shape of a function.
  using Identity = std::tuple<std::string, std::string, std::uint64_t>;

private:
  std::map<Identity, Counts> Earlier;
  double EarlierSeconds = 0;
};

} // namespace profcc

#endif
