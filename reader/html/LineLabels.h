// Which labels reached each line of the source pages.

#ifndef PROFCC_READER_HTML_LINELABELS_H
#define PROFCC_READER_HTML_LINELABELS_H

#include "reader/labels/CompiledFiles.h"

namespace profcc {

struct LineLabels {
  /// Thousands of tests may reach a line. A page names those that ran it most.
  static constexpr std::size_t MostNamed = 30;

  struct Named {
    const ShareOwner *Label;
    std::uint64_t Count;
  };
  struct OfLine {
    std::size_t Total = 0;
    bool RanOnly = false;
    std::vector<Named> Most; ///< By falling count.
  };

  /// For the given files of M, which is a model of Counts or of a part of it.
  static llvm::Expected<LineLabels> find(const DividedProfile &Counts,
                                         const ShareOwners &Labels,
                                         const Model &M,
                                         llvm::ArrayRef<std::uint32_t> Files,
                                         llvm::ArrayRef<PathMapping> Mappings);

  /// By a file of the model, and then by line.
  std::map<std::uint32_t, std::map<std::uint32_t, OfLine>> ByFile;
};

} // namespace profcc

#endif
