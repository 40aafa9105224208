// Finds the lines and functions that each label reached.
//
// A model for each of 5,000 labels would take far too long. So only the modules
// that have code in the wanted files are read, and their sums are turned round:
// each value lists the sums and statements that depend on it. A label's few
// counters are then pushed forward through those lists, which takes time in
// proportion to what the label touched.

#ifndef PROFCC_READER_LABELS_LINEREACH_H
#define PROFCC_READER_LABELS_LINEREACH_H

#include "reader/labels/CompiledFiles.h"

#include <memory>

namespace profcc {

/// A function, with its copies in all modules.
struct PlacedFunction {
  SourceLine Where;
  std::uint32_t LastLine = 0;        ///< Of its code in the file of Where.
  std::vector<SourceLine> Counted{}; ///< Its lines that have a count, in order.
  bool RanOnly = false;              ///< It was built with flags.
  bool IsGenerated = false;          ///< It has no body in the source.
};

/// What one label reached.
struct Reach {
  struct Line {
    SourceLine Where;
    std::uint64_t Count; ///< As docs/source.md defines it. Never 0.
    bool RanOnly;
  };
  struct Function {
    std::uint32_t Index; ///< In LineReach::functions.
    /// It may be 0, if the function was entered under an earlier label.
    std::uint64_t Entries;
  };

  std::vector<Line> Lines; ///< In order.
  std::vector<Function> Functions;
};

class LineReach {
public:
  enum class Detail { Entries, Lines };

  /// Wanted has an element for each file of Code, which must outlive this.
  static llvm::Expected<LineReach> open(const CompiledFiles &Code,
                                        const std::vector<bool> &Wanted,
                                        Detail Level = Detail::Lines);
  LineReach(LineReach &&) noexcept;
  ~LineReach();

  /// Those that have code in the wanted files.
  llvm::ArrayRef<PlacedFunction> functions() const;

  /// From now on, finds only what Keeps accepts. It is given the index of a
  /// function, and each line of that in turn.
  void narrow(llvm::function_ref<bool(std::uint32_t, SourceLine)> Keeps);

  Reach of(const ShareOwner &Label);
  /// What ran while there was no label.
  Reach unlabelled();

private:
  class Solver;
  explicit LineReach(std::unique_ptr<Solver> Self);
  std::unique_ptr<Solver> Self;
};

} // namespace profcc

#endif
