// The JSON form of a view: one object, streamed, and the keys that all share.

#ifndef PROFCC_READER_VIEWS_DOCUMENT_H
#define PROFCC_READER_VIEWS_DOCUMENT_H

#include "reader/views/View.h"

#include "llvm/Support/JSON.h"

namespace profcc {

/// Opens the object with its version and notes, and closes it when destroyed.
class Document : public llvm::json::OStream {
public:
  enum Layout { IndentedOnTerminal, OneLine };

  Document(const Terminal &Out, llvm::ArrayRef<Note> Notes,
           Layout Form = IndentedOnTerminal);
  /// For a view that shows its measure. Adds "cost_notes" if that is cost.
  explicit Document(const View &V);
  ~Document();

  /// An array with one object for each row, whose keys Write writes.
  template <typename Range, typename Writer>
  void list(llvm::StringRef Key, const Range &Rows, Writer Write) {
    attributeArray(Key, [&] {
      for (const auto &Row : Rows)
        object([&] { Write(Row); });
    });
  }
  /// The same, beside "total": the number of rows before --top cut them.
  template <typename Row, typename Writer>
  void list(llvm::StringRef Key, const Ranking<Row> &List, Writer Write) {
    attribute("total", List.Total);
    list(Key, List.Rows, Write);
  }

  /// A string of any bytes.
  void text(llvm::StringRef Key, llvm::StringRef Text);
  /// A number, or true or false for a flag.
  void count(llvm::StringRef Key, std::uint64_t Count, Qualifiers Qualified);
  /// A number, or null for a flag.
  void amount(llvm::StringRef Key, std::uint64_t Count, Qualifiers Qualified);
  /// A time in nanoseconds, as seconds.
  void seconds(llvm::StringRef Key, std::uint64_t Time);
  /// Each measure that the model has.
  void amounts(const KnownMeasures &Known, const Amounts &Part,
               Qualifiers Qualified);
  /// Part / Whole, or null if there is no whole.
  void ratio(llvm::StringRef Key, double Part, double Whole);
  /// "ran_only", "lower_bound" and "approximate", each only if true.
  void qualifiers(Qualifiers Qualified);
  /// "file" and "line".
  void location(const Model &M, SourceLine Where);
  /// "name" and "display".
  void names(llvm::StringRef LinkageName);
  /// The names and qualifiers of F, and a line of it.
  void codeOf(const Model &M, const Function &F, SourceLine Where);
  /// If there are samples: how many, and "time_notes".
  void sampling(const Model &M);
  /// An array of objects with "kind" and "text".
  void notes(llvm::StringRef Key, llvm::ArrayRef<Note> Notes);

private:
  llvm::raw_ostream &OS;
};

/// JSON strings are Unicode, so bytes that are not UTF-8 become U+FFFD.
llvm::json::Value jsonString(llvm::StringRef Text);

} // namespace profcc

#endif
