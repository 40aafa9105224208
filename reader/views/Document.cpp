#include "reader/views/Document.h"

#include "reader/model/TimeFindings.h"
#include "reader/names/Names.h"
#include "reader/names/Printable.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace profcc {

constexpr int JsonVersion = 1;

json::Value jsonString(StringRef Text) { return validUtf8(Text); }

Document::Document(const Terminal &Out, ArrayRef<Note> Notes, Layout Form)
    : OStream(Out.OS, Form == IndentedOnTerminal && Out.Height != 0 ? 2 : 0),
      OS(Out.OS) {
  objectBegin();
  attribute("version", JsonVersion);
  notes("notes", Notes);
}

Document::Document(const View &V) : Document(V.Out, V.M.Notes) {
  if (V.measure() == Measure::Cost)
    notes("cost_notes", V.notesOnMeasure());
  sampling(V.M);
}

void Document::sampling(const Model &M) {
  if (!M.HasSamples)
    return;
  attribute("samples", M.Sampled.Total.CpuSamples);
  attribute("waiting_samples", M.Sampled.Total.BlockedSamples);
  notes("time_notes", notesOnTime(M));
}

void Document::notes(StringRef Key, ArrayRef<Note> Notes) {
  list(Key, Notes, [&](const Note &Each) {
    text("kind", Each.Kind);
    text("text", Each.Text);
  });
}

Document::~Document() {
  objectEnd();
  OS << '\n';
}

void Document::text(StringRef Key, StringRef Text) {
  attribute(Key, jsonString(Text));
}

void Document::count(StringRef Key, std::uint64_t Count, Qualifiers Qualified) {
  attribute(Key, Qualified.RanOnly ? json::Value(Count != 0) : Count);
}

void Document::amount(StringRef Key, std::uint64_t Count,
                      Qualifiers Qualified) {
  attribute(Key, Qualified.RanOnly ? json::Value(nullptr) : Count);
}

void Document::amounts(const KnownMeasures &Known, const Amounts &Part,
                       Qualifiers Qualified) {
  for (const MeasureInfo &Each : AllMeasures)
    if (Known.*Each.IsKnown && !Each.IsSampled)
      amount(Each.Name, Part.*Each.Amount, Qualified);
    else if (Known.*Each.IsKnown && Each.Key)
      seconds(Each.Key, Part.*Each.Amount);
}

void Document::seconds(StringRef Key, std::uint64_t Time) {
  attributeBegin(Key);
  rawValue(formatv("{0:f9}", static_cast<double>(Time) / 1e9).str());
  attributeEnd();
}

void Document::ratio(StringRef Key, double Part, double Whole) {
  attribute(Key, Whole == 0 ? json::Value(nullptr) : Part / Whole);
}

void Document::qualifiers(Qualifiers Qualified) {
  if (Qualified.RanOnly)
    attribute("ran_only", true);
  if (Qualified.LowerBound)
    attribute("lower_bound", true);
  if (Qualified.Approximate)
    attribute("approximate", true);
}

void Document::location(const Model &M, SourceLine Where) {
  text("file", M.Files[Where.File].Path);
  attribute("line", Where.Line);
}

void Document::names(StringRef LinkageName) {
  text("name", LinkageName);
  text("display", displayName(LinkageName));
}

void Document::codeOf(const Model &M, const Function &F, SourceLine Where) {
  names(F.Name);
  location(M, Where);
  qualifiers(Qualifiers::of(F));
}

} // namespace profcc
