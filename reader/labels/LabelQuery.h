// Which labels reached some code, and which ones a patch may affect.

#ifndef PROFCC_READER_LABELS_LABELQUERY_H
#define PROFCC_READER_LABELS_LABELQUERY_H

#include "reader/labels/CompiledFiles.h"
#include "reader/model/Filter.h"

namespace profcc {

struct LabelAnswer {
  struct Row {
    std::uint64_t Count = 0; ///< How often it ran the code in question.
    bool RanOnly = false;    ///< Flags say that it did, and not how often.
    std::optional<SourceLine>
        First; ///< The first of that code that it reached.
    /// Its counts cannot clear it. One of the notes says why.
    bool MayBeAffected = false;

    bool isListed() const { return Count != 0 || MayBeAffected; }
    void add(std::uint64_t More, bool IsFlag, SourceLine Where);
  };

  std::vector<Row> Rows; ///< One for each label of the profile.
  std::vector<Note> Notes;
  /// If the code ran outside any label, the same for those runs.
  Row Unlabelled;
};

/// Counts the entries of all functions.
llvm::Expected<LabelAnswer> findAllLabels(const CompiledFiles &Code);

/// Counts one line of the files or, if Line is 0, sums all their lines.
llvm::Expected<LabelAnswer> findLabelsOn(const CompiledFiles &Code,
                                         llvm::ArrayRef<std::uint32_t> Files,
                                         std::uint32_t Line);

/// Marks the labels whose counts may lack some of what they did in the files.
void addDoubtfulLabels(LabelAnswer &Answer, const CompiledFiles &Code,
                       llvm::ArrayRef<std::uint32_t> Files);

/// Patch is the text of a unified diff. Files that Keep excludes are ignored.
llvm::Expected<LabelAnswer> findAffectedLabels(const CompiledFiles &Code,
                                               llvm::StringRef Patch,
                                               const Filter &Keep);

} // namespace profcc

#endif
