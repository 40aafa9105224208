// The text form of a view: how counts, shares and locations are spelled, and
// the notes that say what a count is worth.

#ifndef PROFCC_READER_VIEWS_PAGE_H
#define PROFCC_READER_VIEWS_PAGE_H

#include "reader/text/Table.h"
#include "reader/views/View.h"

#include "llvm/ADT/Twine.h"

namespace profcc {

/// "1 loop" or "2 loops".
std::string pluralise(std::uint64_t Number, llvm::StringRef Noun);

/// "12.5%". Only all of the whole is 100.0%, and only none of it 0.0%.
std::string share(double Part, double Whole);

/// The same, but empty for none of the whole.
inline std::string shareIfAny(std::uint64_t Part, double Whole) {
  return Part == 0 ? "" : share(static_cast<double>(Part), Whole);
}

/// With three digits: "1.25 s", "48.0 ms", "310 us" or "0.42 ns".
std::string duration(double Nanoseconds);

class Page {
public:
  explicit Page(const Terminal &Out);

  /// Starts a section, after a blank line if it is not the first.
  void heading(const llvm::Twine &Text);
  /// The same for a demangled name, which is shortened to fit.
  void nameHeading(llvm::StringRef Name);
  void line(const llvm::Twine &Text, Style Look = Style::Plain);
  /// A line that is broken between words where the terminal is too narrow.
  void paragraph(const llvm::Twine &Text, Style Look = Style::Plain);
  void print(const Table &Rows) const { Rows.print(Out); }
  /// Prints the table and, if it holds only a part of the list, says so.
  template <typename Row>
  void print(const Table &Rows, const Ranking<Row> &List) {
    print(Rows);
    sayIfCut(List.Rows.size(), List.Total);
  }
  void sayIfCut(std::size_t Shown, std::size_t Total);

  /// "12", ">=12" for a lower bound, "~12" if approximate; "ran" or "never" for
  /// a flag.
  std::string count(std::uint64_t Count, Qualifiers Qualified);
  /// The same, but empty for a flag, which says nothing of an amount.
  std::string amount(std::uint64_t Count, Qualifiers Qualified);

  /// An amount of any measure. A sampled one is a duration, after a "~" if it
  /// is from few samples.
  std::string measured(const Model &M, Measure By, std::uint64_t Amount,
                       Qualifiers Qualified);
  /// Its share of Whole, with the same mark. Empty for none of it.
  std::string shareOf(const Model &M, Measure By, std::uint64_t Amount,
                      double Whole);
  /// That mark, or nothing. The page then ends with the notes on time.
  std::string markOf(const Model &M, Measure By, std::uint64_t Amount);

  /// What the mark means, for a page that says so itself and not in a note.
  llvm::StringRef explainMark();

  /// Relative to the current folder, if it lies below that.
  std::string path(llvm::StringRef Path) const;
  /// "file:line".
  std::string location(const Model &M, SourceLine Where) const;

  /// Less prominent than the notes of finish(), as no count is in doubt.
  void sayWhatMeasureLacks(llvm::ArrayRef<Note> Limits);
  /// Ends the page with the notes and a key to the qualifiers that were used.
  void finish(llvm::ArrayRef<Note> Notes);
  /// The same for a view that shows its measure. First says what that leaves
  /// out, and then any more about it.
  void finish(const View &V, llvm::ArrayRef<Note> MoreOnMeasure = {});

private:
  const Terminal &Out;
  std::string Folder; ///< The current one, with a closing slash.
  bool Started = false;
  Qualifiers Used;
  bool UsedFewSamples = false, ExplainedMark = false;
  std::optional<std::vector<Note>> NotesOnTime;
};

/// For output whose layout cannot hold notes.
void printNotesToStandardError(llvm::ArrayRef<Note> Notes);

/// A line of F, or where F starts for code that has no line.
inline SourceLine locationIn(const Function &F, SourceLine Where) {
  return Where.Line != 0 ? Where : F.Where;
}

} // namespace profcc

#endif
