// A view describes each of its rows once, and text or JSON follows from that:
//
//   Out.table("loops", Loops, [&](Record &R, const LoopRow &L) {
//     R.count({"Entries", "entries"}, L.Entries, *L.Owner);
//     R.function(*L.Owner);
//   });
//
// gives the columns Entries and Function, or objects with "entries" and "name".

#ifndef PROFCC_READER_VIEWS_OUTPUT_H
#define PROFCC_READER_VIEWS_OUTPUT_H

#include "reader/views/Document.h"
#include "reader/views/Page.h"

namespace profcc {

/// The title of a column, and the key in JSON. Where one is empty, that form
/// leaves the field out.
struct Field {
  llvm::StringRef Title = "";
  llvm::StringRef Key = "";
};

/// One row. All rows of a table must give the same fields in the same order.
class Record {
public:
  /// A number of executions, with its qualifiers.
  void count(Field Named, std::uint64_t Count, Qualifiers Qualified);
  /// The same for a figure that flags do not have. Text is blank unless Shows.
  void amount(Field Named, std::uint64_t Amount, Qualifiers Qualified,
              bool Shows = true);
  /// An amount of any measure: see Page::measured. JSON has a time in seconds.
  void measured(Field Named, const Model &M, Measure By, std::uint64_t Amount,
                Qualifiers Qualified, bool Shows = true);
  /// Its share, which in text is marked likewise.
  void shareOf(Field Named, const Model &M, Measure By, std::uint64_t Amount,
               double Whole);
  /// A sampled time over an exact count, which JSON has in nanoseconds. Blank
  /// or null unless the two are of the same runs.
  void timeOfEach(Field Named, const Model &M, Measure By, std::uint64_t Time,
                  std::uint64_t Count);
  /// A time that only JSON has.
  void seconds(llvm::StringRef Key, std::uint64_t Time);
  /// Any other number. Text is blank for 0.
  void number(Field Named, std::uint64_t Number);
  /// With that many decimals; blank or null if there is no whole.
  void ratio(Field Named, double Part, double Whole, unsigned Decimals = 1);
  /// In text a percentage, which is blank for none of the whole.
  void share(Field Named, double Part, double Whole);
  void text(Field Named, llvm::StringRef Text,
            Column::Kind Holds = Column::Text);

  /// In JSON, every measure that the profile has.
  void amounts(const KnownMeasures &Known, const Amounts &Part,
               Qualifiers Qualified);
  /// In JSON, those that apply.
  void qualifiers(Qualifiers Qualified);
  /// Its names and qualifiers. Display is for a row of several functions.
  void function(const Function &F, llvm::StringRef Display = "",
                std::optional<Qualifiers> Qualified = {});
  /// Text adds the column if it is not 0.
  void location(const Model &M, SourceLine Where,
                std::uint32_t ColumnNumber = 0);
  /// A key that only JSON has.
  void attribute(llvm::StringRef Key, const llvm::json::Value &Value);

  /// A list within the row. In text, each item after the first takes a row of
  /// its own, in which the other fields are blank.
  template <typename Range, typename Describer>
  void each(llvm::StringRef Key, const Range &Items, Describer Describe) {
    if (Json)
      return Json->list(Key, Items, Describe);
    std::size_t Start = Cells.size();
    Describe(*Items.begin());
    std::vector<Column> FirstColumns = Columns;
    std::vector<Cell> FirstCells = std::move(Cells);
    for (const auto &Item : llvm::drop_begin(Items)) {
      Cells.assign(Start, "");
      Describe(Item);
      MoreRows.push_back(Cells);
    }
    Columns = std::move(FirstColumns);
    Cells = std::move(FirstCells);
  }

private:
  friend class Output;
  Record(Page &Text, Document *Json) : Text(Text), Json(Json) {}

  bool inJson(Field Named) const { return Json && !Named.Key.empty(); }
  bool inText(Field Named) const { return !Json && !Named.Title.empty(); }
  void add(Field Named, std::string Content,
           Column::Kind Holds = Column::Number);
  void addTo(std::optional<Table> &Rows);

  Page &Text;
  Document *Json;
  std::vector<Column> Columns;
  std::vector<Cell> Cells;
  std::vector<std::vector<Cell>> MoreRows;
};

/// All that one command prints. It ends with the notes when it is destroyed.
class Output {
public:
  /// NotesOnMeasure is for a view that shows cost.
  Output(const Terminal &Out, bool AsJson, std::vector<Note> Notes,
         std::optional<std::vector<Note>> NotesOnMeasure = {},
         Document::Layout Form = Document::IndentedOnTerminal);
  /// For a view that shows its measure. Text also has MoreOnMeasure.
  explicit Output(const View &V, llvm::ArrayRef<Note> MoreOnMeasure = {});
  ~Output();

  template <typename Row, typename Describer>
  void table(llvm::StringRef Key, const Ranking<Row> &List,
             Describer Describe) {
    Record R(Text, json());
    if (Json)
      return Json->list(Key, List, [&](const Row &Each) { Describe(R, Each); });
    std::optional<Table> Rows;
    for (const Row &Each : List.Rows) {
      Describe(R, Each);
      R.addTo(Rows);
    }
    Text.print(Rows ? *Rows : Table({}), List);
  }

  /// For what only one of the forms has. The other is null.
  Page *page() { return Json ? nullptr : &Text; }
  Document *json() { return Json ? &*Json : nullptr; }

private:
  Page Text;
  std::optional<Document> Json;
  std::vector<Note> Notes, NotesOnMeasure;
};

} // namespace profcc

#endif
