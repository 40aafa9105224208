#include "reader/views/Page.h"

#include "reader/model/TimeFindings.h"
#include "reader/names/Printable.h"
#include "reader/names/Shorten.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace profcc {

static bool isForText(const Note &N) { return !(N.Effects & Note::Routine); }

std::string pluralise(std::uint64_t Number, StringRef Noun) {
  return formatv("{0} {1}{2}", Number, Noun, Number == 1 ? "" : "s");
}

std::string share(double Part, double Whole) {
  if (Whole == 0)
    return "";
  double Percent = 100 * Part / Whole;
  if (Part > 0 && Percent < 0.05)
    return "<0.1%";
  if (Part < Whole && Percent >= 99.95)
    return ">99.9%";
  return formatv("{0:f1}%", Percent);
}

std::string duration(double Nanoseconds) {
  if (Nanoseconds == 0)
    return "0";
  constexpr std::array Units{"ns", "us", "ms", "s"};
  std::size_t Unit = 0;
  double Figure = Nanoseconds;
  for (; Figure >= 999.5 && Unit + 1 < Units.size(); ++Unit)
    Figure /= 1000;
  int Decimals = Figure >= 99.95 ? 0 : Figure >= 9.995 ? 1 : 2;
  return formatv("{0} {1}", format("%.*f", Decimals, Figure), Units[Unit]);
}

Page::Page(const Terminal &Out) : Out(Out) {
  SmallString<256> Current;
  if (!sys::fs::current_path(Current) && Current != "/")
    Folder = (Current + "/").str();
}

void Page::heading(const Twine &Text) {
  if (Started)
    line("");
  line(Text, Style::Heading);
}

void Page::nameHeading(StringRef Name) {
  heading(shortenName(printable(Name), Out.Width == 0 ? SIZE_MAX : Out.Width));
}

void Page::line(const Twine &Text, Style Look) {
  Out.line(Text.str(), Look);
  Started = true;
}

void Page::paragraph(const Twine &Text, Style Look) {
  std::string Whole = Text.str();
  if (!Out.Wraps)
    return line(Whole, Look);
  std::string Row;
  for (StringRef Word : split(Whole, ' ')) {
    if (!Row.empty() && columnsOf(Row) + 1 + columnsOf(Word) > Out.Width)
      line(std::exchange(Row, " "), Look);
    Row += (Row.empty() ? "" : " ") + Word.str();
  }
  line(Row, Look);
}

void Page::sayIfCut(std::size_t Shown, std::size_t Total) {
  if (Shown < Total)
    line(formatv("  ({0} more; --top=0 shows all)", Total - Shown));
}

std::string Page::count(std::uint64_t Count, Qualifiers Qualified) {
  if (!Qualified.RanOnly)
    return amount(Count, Qualified);
  Used.RanOnly = true;
  return Count != 0 ? "ran" : "never";
}

std::string Page::amount(std::uint64_t Count, Qualifiers Qualified) {
  if (Qualified.RanOnly)
    return "";
  std::string Digits = std::to_string(Count);
  if (Qualified.Approximate) {
    Used.Approximate = true;
    return "~" + Digits;
  }
  Used.LowerBound |= Qualified.LowerBound;
  return Qualified.LowerBound ? ">=" + Digits : Digits;
}

std::string Page::markOf(const Model &M, Measure By, std::uint64_t Amount) {
  if (infoOf(By).IsSampled && !NotesOnTime)
    NotesOnTime = notesOnTime(M);
  bool IsFromFew = isFromFewSamples(M, By, Amount);
  UsedFewSamples |= IsFromFew;
  return IsFromFew ? "~" : "";
}

StringRef Page::explainMark() {
  ExplainedMark = true;
  return "'~' marks a time from fewer than 10 samples";
}

std::string Page::measured(const Model &M, Measure By, std::uint64_t Amount,
                           Qualifiers Qualified) {
  return infoOf(By).IsSampled
             ? markOf(M, By, Amount) + duration(static_cast<double>(Amount))
             : amount(Amount, Qualified);
}

std::string Page::shareOf(const Model &M, Measure By, std::uint64_t Amount,
                          double Whole) {
  std::string Share = shareIfAny(Amount, Whole);
  return Share.empty() || Share.front() == '<' ? Share
                                               : markOf(M, By, Amount) + Share;
}

std::string Page::path(StringRef Path) const {
  Path.consume_front(Folder);
  return Path.str();
}

std::string Page::location(const Model &M, SourceLine Where) const {
  std::string File = path(M.Files[Where.File].Path);
  return Where.Line == 0 ? File : File + ":" + std::to_string(Where.Line);
}

void Page::finish(ArrayRef<Note> Notes) {
  std::vector<StringRef> Remarks;
  for (const Note &Each : make_filter_range(Notes, isForText))
    Remarks.emplace_back(Each.Text);
  if (NotesOnTime)
    for (const Note &Each : *NotesOnTime)
      Remarks.emplace_back(Each.Text);
  if (UsedFewSamples && !ExplainedMark)
    Remarks.push_back(explainMark());
  if (Used.LowerBound)
    Remarks.emplace_back("'>=' marks a lower bound");
  if (Used.Approximate)
    Remarks.emplace_back("'~' marks a count that may be slightly off");
  if (Used.RanOnly)
    Remarks.emplace_back(
        "'ran' and 'never' stand for flags, which hold no count");
  if (!Remarks.empty())
    line("");
  for (StringRef Remark : Remarks)
    paragraph("note: " + Remark, Style::Warning);
}

void Page::sayWhatMeasureLacks(ArrayRef<Note> Limits) {
  auto Shown = make_filter_range(Limits, [&](const Note &Each) {
    return isForText(Each) &&
           !(NotesOnTime &&
             is_contained(map_range(*NotesOnTime, std::mem_fn(&Note::Kind)),
                          Each.Kind));
  });
  if (!Shown.empty())
    line("");
  for (const Note &Each : Shown)
    paragraph(Each.Text, Style::Faint);
}

void Page::finish(const View &V, ArrayRef<Note> MoreOnMeasure) {
  std::vector<Note> Limits = V.notesOnMeasure();
  append_range(Limits, MoreOnMeasure);
  sayWhatMeasureLacks(Limits);
  finish(V.M.Notes);
}

void printNotesToStandardError(ArrayRef<Note> Notes) {
  for (const Note &Each : make_filter_range(Notes, isForText))
    diagnose("note", Each.Text);
}

} // namespace profcc
