// A note that may hold for many files or lines is given once.

#ifndef PROFCC_READER_COVERAGE_REMARKS_H
#define PROFCC_READER_COVERAGE_REMARKS_H

#include "reader/profile/Profile.h"

#include "llvm/ADT/Twine.h"

namespace profcc {

class Remarks {
public:
  /// Kind becomes Note::Kind.
  void add(llvm::StringRef Kind, const llvm::Twine &Text) {
    auto Known = std::ranges::find(Kinds, Kind, &OfKind::Kind);
    if (Known == Kinds.end())
      Kinds.push_back({Kind, Text.str()});
    else
      ++Known->Others;
  }

  /// Appends the first remark of each kind, with the number of the others.
  void appendTo(std::vector<Note> &Notes) const {
    for (const auto &[Kind, First, Others] : Kinds) {
      Notes.push_back({Kind.str(), First});
      if (Others)
        Notes.back().Text +=
            " (and likewise " + std::to_string(Others) + " more)";
    }
  }

private:
  struct OfKind {
    llvm::StringRef Kind;
    std::string First;
    std::size_t Others = 0;
  };
  std::vector<OfKind> Kinds;
};

} // namespace profcc

#endif
