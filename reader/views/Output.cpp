#include "reader/views/Output.h"

#include "reader/names/Names.h"

#include "llvm/Support/Format.h"

using namespace llvm;

namespace profcc {

void Record::add(Field Named, std::string Content, Column::Kind Holds) {
  Columns.push_back({Named.Title.str(), Holds});
  Cells.emplace_back(std::move(Content));
}

void Record::addTo(std::optional<Table> &Rows) {
  if (!Rows)
    Rows.emplace(Columns);
  Rows->add(std::exchange(Cells, {}));
  for (std::vector<Cell> &Row : std::exchange(MoreRows, {})) {
    Row.resize(Columns.size(), "");
    Rows->add(std::move(Row));
  }
  Columns.clear();
}

void Record::count(Field Named, std::uint64_t Count, Qualifiers Qualified) {
  if (inJson(Named))
    Json->count(Named.Key, Count, Qualified);
  if (inText(Named))
    add(Named, Text.count(Count, Qualified));
}

void Record::amount(Field Named, std::uint64_t Amount, Qualifiers Qualified,
                    bool Shows) {
  if (inJson(Named))
    Json->amount(Named.Key, Amount, Qualified);
  if (inText(Named))
    add(Named, Shows ? Text.amount(Amount, Qualified) : "");
}

void Record::measured(Field Named, const Model &M, Measure By,
                      std::uint64_t Amount, Qualifiers Qualified, bool Shows) {
  if (!infoOf(By).IsSampled)
    return amount(Named, Amount, Qualified, Shows);
  if (inJson(Named))
    Json->seconds(Named.Key, Amount);
  if (inText(Named))
    add(Named, Amount != 0 ? Text.measured(M, By, Amount, Qualified) : "");
}

void Record::shareOf(Field Named, const Model &M, Measure By,
                     std::uint64_t Amount, double Whole) {
  if (inJson(Named))
    Json->ratio(Named.Key, static_cast<double>(Amount), Whole);
  if (inText(Named))
    add(Named, Text.shareOf(M, By, Amount, Whole));
}

void Record::timeOfEach(Field Named, const Model &M, Measure By,
                        std::uint64_t Time, std::uint64_t Count) {
  double Whole = M.Sampled.CoversAllRuns && Time != 0 ? Count : 0;
  if (inJson(Named))
    Json->ratio(Named.Key, static_cast<double>(Time), Whole);
  if (inText(Named))
    add(Named, Whole == 0 ? ""
                          : Text.markOf(M, By, Time) +
                                duration(static_cast<double>(Time) / Whole));
}

void Record::seconds(StringRef Key, std::uint64_t Time) {
  if (Json)
    Json->seconds(Key, Time);
}

void Record::number(Field Named, std::uint64_t Number) {
  amount(Named, Number, {}, Number != 0);
}

void Record::ratio(Field Named, double Part, double Whole, unsigned Decimals) {
  if (inJson(Named))
    Json->ratio(Named.Key, Part, Whole);
  if (!inText(Named))
    return;
  std::string Digits;
  if (Whole != 0)
    raw_string_ostream(Digits) << format("%.*f", Decimals, Part / Whole);
  add(Named, Digits);
}

void Record::share(Field Named, double Part, double Whole) {
  if (inJson(Named))
    Json->ratio(Named.Key, Part, Whole);
  if (inText(Named))
    add(Named, Part == 0 ? "" : profcc::share(Part, Whole));
}

void Record::text(Field Named, StringRef Content, Column::Kind Holds) {
  if (inJson(Named))
    Json->text(Named.Key, Content);
  if (inText(Named))
    add(Named, Content.str(), Holds);
}

void Record::amounts(const KnownMeasures &Known, const Amounts &Part,
                     Qualifiers Qualified) {
  if (Json)
    Json->amounts(Known, Part, Qualified);
}

void Record::qualifiers(Qualifiers Qualified) {
  if (Json)
    Json->qualifiers(Qualified);
}

void Record::function(const Function &F, StringRef Display,
                      std::optional<Qualifiers> Qualified) {
  text({.Key = "name"}, F.Name);
  text({"Function", "display"}, Display.empty() ? displayName(F.Name) : Display,
       Column::Name);
  qualifiers(Qualified.value_or(F));
}

void Record::location(const Model &M, SourceLine Where,
                      std::uint32_t ColumnNumber) {
  if (Json)
    return Json->location(M, Where);
  add({"Location"},
      Text.location(M, Where) +
          (ColumnNumber ? ":" + std::to_string(ColumnNumber) : ""),
      Column::Path);
}

void Record::attribute(StringRef Key, const json::Value &Value) {
  if (Json)
    Json->attribute(Key, Value);
}

Output::Output(const Terminal &Out, bool AsJson, std::vector<Note> Notes,
               std::optional<std::vector<Note>> OnMeasure,
               Document::Layout Form)
    : Text(Out), Notes(std::move(Notes)),
      NotesOnMeasure(OnMeasure.value_or(std::vector<Note>())) {
  if (!AsJson)
    return;
  Json.emplace(Out, this->Notes, Form);
  if (OnMeasure)
    Json->notes("cost_notes", *OnMeasure);
}

Output::Output(const View &V, ArrayRef<Note> MoreOnMeasure)
    : Output(V.Out, V.Options.Json, V.M.Notes,
             V.measure() == Measure::Cost ? std::optional(V.notesOnMeasure())
                                          : std::nullopt) {
  append_range(NotesOnMeasure, MoreOnMeasure);
  if (Json)
    Json->sampling(V.M);
}

Output::~Output() {
  if (Json)
    return;
  Text.sayWhatMeasureLacks(NotesOnMeasure);
  Text.finish(Notes);
}

} // namespace profcc
