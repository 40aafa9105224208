#include "reader/views/SourceView.h"

#include "reader/load/Bodies.h"
#include "reader/model/Lines.h"
#include "reader/names/Printable.h"
#include "reader/views/Document.h"
#include "reader/views/Lookup.h"
#include "reader/views/Page.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"

#include <map>
#include <set>

using namespace llvm;

namespace profcc {
namespace {

constexpr std::size_t TabStop = 8;
/// A line that has this share of the profile's total is coloured.
constexpr double HotShare = 0.01;

/// Lines First to Last of a file.
struct Span {
  std::uint32_t First = 1;
  std::uint32_t Last = UINT32_MAX;
};

/// What was asked for: parts of files, and the functions that count in them.
struct Selection {
  std::map<std::uint32_t, std::vector<Span>> Spans; ///< By file.
  std::vector<const Function *> Functions;
};

struct Listing {
  const SourceFile *File;
  SourceText Source;
  /// The lines to show, by number. Those with no code have no count.
  std::map<std::uint32_t, std::optional<LineCount>> Lines;

  StringRef textOf(std::size_t Line) const {
    return Line <= Source.Lines.size() ? StringRef(Source.Lines[Line - 1]) : "";
  }
};

/// A function's body, with the lambdas in it. Code that lies elsewhere, such as
/// a member's initialiser, is shown line by line.
Selection selectBodies(const View &V, FunctionList Named) {
  loadBodies(V.M, Named);
  Selection Result;
  std::set<const Function *> Counted;
  for (const Function *F : Named) {
    if (!std::ranges::binary_search(V.Functions, F) || F->Lines.empty())
      continue;
    SourceLine End = F->Where;
    for (const FunctionLine &Line : F->Lines) {
      const auto &[File, Number] = Line.Where;
      if (File == End.File && F->Where.Line != 0 && Number >= F->Where.Line)
        End = Line.Where;
      else
        Result.Spans[File].push_back({Number, Number});
    }
    if (F->Where.Line != 0)
      Result.Spans[End.File].push_back({F->Where.Line, End.Line});
    Counted.insert(F);
    auto StartOf = [](const Function *Other) { return Other->Where; };
    for (auto Inner =
             std::ranges::upper_bound(V.Functions, F->Where, {}, StartOf);
         Inner != V.Functions.end() && (*Inner)->Where < End; ++Inner)
      Counted.insert(*Inner);
  }
  Result.Functions.assign(Counted.begin(), Counted.end());
  return Result;
}

/// Pattern may also be any path that leads to the file on this machine.
std::vector<std::uint32_t> filesNamed(const View &V, StringRef Pattern) {
  std::vector<std::uint32_t> Same;
  for (const auto &[Index, File] : enumerate(V.M.Files))
    if (sys::fs::equivalent(Pattern, File.Path))
      Same.push_back(Index);
  return Same.empty() ? findFiles(V.M, Pattern) : Same;
}

Expected<Selection> select(const View &V, StringRef Pattern) {
  if (std::vector Named = findFunctions(V.M, Pattern); !Named.empty())
    return selectBodies(V, Named);
  std::vector<std::uint32_t> Files = filesNamed(V, Pattern);
  if (Files.empty())
    return noMatch(V.M, Sought::FunctionOrFile, Pattern);
  Selection Result;
  for (std::uint32_t File : Files)
    Result.Spans[File] = {Span()};
  DenseSet<FunctionId> Visitors;
  for (const Visit &Each : V.M.Visits)
    if (Result.Spans.contains(Each.File))
      Visitors.insert(Each.Visitor);
  for (const Function *F : V.Functions)
    if (Result.Spans.contains(F->Where.File) || Visitors.contains(V.M.idOf(*F)))
      Result.Functions.push_back(F);
  return Result;
}

/// A closing brace often has no code, but a body looks cut off without it.
std::size_t withClosingBraces(const Listing &Shown, Span Body) {
  auto IndentOf = [&](std::size_t Line) {
    return Shown.textOf(Line).find_first_not_of(" \t");
  };
  auto Closes = [&](std::size_t Line) {
    return Shown.textOf(Line).ltrim().starts_with("}");
  };
  std::size_t Last =
      std::min<std::size_t>(Body.Last, Shown.Source.Lines.size());
  while (Body.First < Last && IndentOf(Last) > IndentOf(Body.First) &&
         Closes(Last + 1))
    ++Last;
  return Last;
}

void addLines(Listing &Shown, ArrayRef<Span> Spans, ArrayRef<LineCount> Counts,
              const View &V) {
  for (const auto &[First, Last] : Spans) {
    std::size_t End = withClosingBraces(Shown, {First, Last});
    for (std::size_t Line = First; Line <= End; ++Line)
      Shown.Lines.try_emplace(Line);
    // A file that has changed may have counts beyond its end.
    for (auto Count =
             std::ranges::lower_bound(Counts, First, {}, &LineCount::Line);
         Count != Counts.end() && Count->Line <= Last; ++Count)
      Shown.Lines[Count->Line] = *Count;
  }
  if (V.Options.Top.value_or(0) == 0)
    return;
  std::vector<LineCount> Counted;
  for (const auto &[Line, Count] : std::exchange(Shown.Lines, {}))
    if (Count)
      Counted.push_back(*Count);
  auto ByCount = [&](const LineCount &Line) {
    bool ByTime = infoOf(V.measure()).IsSampled;
    return std::tuple(ByTime ? 0 : Qualifiers::of(Line).weight(Line.Count),
                      amountOf(Line, V.measure()), Line.Count);
  };
  for (const LineCount &Hot :
       rank(std::move(Counted), *V.Options.Top, ByCount).Rows)
    Shown.Lines[Hot.Line] = Hot;
}

std::string expandTabs(StringRef Line) {
  std::string Result;
  std::size_t Columns = 0;
  for (; Line.contains('\t'); Line = Line.split('\t').second) {
    StringRef Before = Line.split('\t').first;
    Columns += columnsOf(Before);
    std::size_t Spaces = TabStop - Columns % TabStop;
    Result.append(Before).append(Spaces, ' ');
    Columns += Spaces;
  }
  return Result.append(Line);
}

void printListing(Page &Text, const View &V, const Listing &Shown,
                  double Total) {
  Text.heading(
      Text.path(Shown.Source.Path) +
      (Shown.Source.Changed ? " (changed since it was compiled)" : ""));
  std::size_t CountWidth = 5;
  for (const auto &[Line, Count] : Shown.Lines)
    if (Count)
      CountWidth = std::max(
          CountWidth, Text.count(Count->Count, Qualifiers::of(*Count)).size());
  // With samples, a line also has its time, and that with its callees.
  SmallVector<Measure> Beside;
  std::vector<std::string> Titles;
  for (auto [By, Title] :
       {std::pair(Measure::Time, "Time%"), {Measure::InclusiveTime, "Incl%"}}) {
    if (V.M.HasSamples && By != V.measure()) {
      Beside.push_back(By);
      Titles.emplace_back(Title);
    }
  }
  auto PrintRow = [&](StringRef Count, StringRef Share, StringRef Line,
                      StringRef Source, Style Look,
                      ArrayRef<std::string> Times = {}) {
    std::string Margin;
    raw_string_ostream Into(Margin);
    Into << right_justify(Count, CountWidth + 2) << right_justify(Share, 8);
    for (std::size_t Index = 0; Index < Beside.size(); ++Index)
      Into << right_justify(Index < Times.size() ? Times[Index] : "", 8);
    Into << right_justify(Line, 7);
    V.Out.write(Margin, Look);
    V.Out.line(Source.empty() ? " |" : " | " + expandTabs(printable(Source)));
  };

  PrintRow("Count", Total != 0 ? shareTitleOf(V.measure()) : "", "Line", "",
           Style::Heading, Titles);
  std::uint32_t Previous = 0;
  for (const auto &[Line, Count] : Shown.Lines) {
    if (Previous != 0 && Line != Previous + 1)
      PrintRow("", "", "...", "", Style::Plain);
    Previous = Line;
    if (!Count) {
      PrintRow("", "", std::to_string(Line), Shown.textOf(Line), Style::Plain);
      continue;
    }
    std::uint64_t Amount = amountOf(*Count, V.measure());
    std::vector<std::string> Times;
    for (Measure By : Beside)
      Times.push_back(Text.shareOf(V.M, By, amountOf(*Count, By),
                                   totalOf(V.M, Measure::Time)));
    PrintRow(Text.count(Count->Count, Qualifiers::of(*Count)),
             Text.shareOf(V.M, V.measure(), Amount, Total),
             std::to_string(Line), Shown.textOf(Line),
             Count->Count == 0           ? Style::Warning
             : Amount > HotShare * Total ? Style::Hot
                                         : Style::Plain,
             Times);
  }
}

void printListings(const View &V, ArrayRef<Listing> Listings) {
  Page Text(V.Out);
  double Total = totalOf(V.M, V.measure());
  for (const Listing &Shown : Listings)
    printListing(Text, V, Shown, Total);
  Text.finish(V);
}

void writeListings(const View &V, ArrayRef<Listing> Listings) {
  Document Json(V);
  Json.list("files", Listings, [&](const Listing &Shown) {
    Json.text("path", Shown.File->Path);
    Json.text("read_from", Shown.Source.Path);
    Json.attribute("changed", Shown.Source.Changed);
    Json.list("lines", Shown.Lines, [&](const auto &Entry) {
      const auto &[Line, Count] = Entry;
      Json.attribute("line", Line);
      Json.text("text", Shown.textOf(Line));
      if (!Count)
        return;
      Json.qualifiers(Qualifiers::of(*Count));
      Json.count("count", Count->Count, Qualifiers::of(*Count));
      Json.amounts(V.M, *Count, Qualifiers::of(*Count));
      if (V.M.HasSamples)
        Json.seconds("inclusive_seconds", Count->InclusiveTime);
    });
  });
}

} // namespace

Error showSource(const View &V, StringRef Pattern) {
  Expected<Selection> Wanted = select(V, Pattern);
  if (!Wanted)
    return Wanted.takeError();

  loadBodies(V.M, Wanted->Functions);
  std::vector<Listing> Listings;
  Error Unreadable = Error::success();
  for (const auto &[File, Counts] : countLines(V.M, Wanted->Functions)) {
    auto Spans = Wanted->Spans.find(File);
    if (Spans == Wanted->Spans.end())
      continue;
    Expected<SourceText> Source = readSource(V.M.Files[File]);
    if (!Source) {
      Unreadable = joinErrors(
          std::move(Unreadable),
          createStringError(
              toString(Source.takeError()) +
              " (if the sources have moved, use --path-map=FROM=TO)"));
      continue;
    }
    if (Source->Changed)
      diagnose("warning", Source->Path +
                              ": has changed since it was compiled, so "
                              "counts may stand beside the wrong lines");
    Listings.push_back({&V.M.Files[File], std::move(*Source), {}});
    addLines(Listings.back(), Spans->second, Counts, V);
  }

  if (!Listings.empty())
    (V.Options.Json ? writeListings : printListings)(V, Listings);
  else if (!Unreadable)
    return createStringError("'" + Pattern + "' has no counted lines to show");
  return Unreadable;
}

} // namespace profcc
