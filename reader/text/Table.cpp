#include "reader/text/Table.h"

#include "reader/names/Printable.h"
#include "reader/names/Shorten.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <algorithm>
#include <utility>

using namespace llvm;

namespace profcc {
namespace {

constexpr std::size_t Gap = 2;
constexpr std::size_t NarrowestColumn = 12;
/// Paths lose their folders before names get fewer columns than this.
constexpr std::size_t AmpleName = 64;

StringRef fileName(StringRef Path) { return Path.substr(Path.rfind('/') + 1); }

std::size_t rowWidth(ArrayRef<std::size_t> Widths) {
  std::size_t Total = 0;
  for (std::size_t Width : Widths)
    Total += Width == 0 ? 0 : Gap + Width;
  return Total;
}

} // namespace

Table::Table(std::vector<Column> Columns)
    : Columns(std::move(Columns)), FullWidths(this->Columns.size()) {}

void Table::add(std::vector<Cell> Row) {
  for (auto [Format, Content, Width] : zip(Columns, Row, FullWidths)) {
    if (Content.Text.empty())
      continue;
    Content.Text = printable(Content.Text);
    std::ranges::replace(Content.Text, '\t', ' ');
    Width = std::max({Width, Format.Title.size(), columnsOf(Content.Text)});
    if (Format.Holds == Column::Path)
      FileNameWidth = std::max({FileNameWidth, Format.Title.size(),
                                columnsOf(fileName(Content.Text))});
  }
  Rows.push_back(std::move(Row));
}

std::vector<std::size_t> Table::fitWidths(std::size_t Limit) const {
  std::vector<std::size_t> Widths = FullWidths;
  if (Limit == 0)
    return Widths;

  std::size_t Spare = 0;
  bool HasNames = false;
  for (auto [Format, Width] : zip(Columns, Widths))
    if (Format.Holds == Column::Name) {
      HasNames = true;
      Spare += Width - std::min(Width, AmpleName);
    }
  if (HasNames && rowWidth(Widths) - Spare > Limit)
    for (auto [Format, Width] : zip(Columns, Widths))
      if (Format.Holds == Column::Path)
        Width = FileNameWidth;

  while (rowWidth(Widths) > Limit) {
    std::size_t *Widest = nullptr;
    for (auto [Format, Width] : zip(Columns, Widths))
      if (Format.Holds != Column::Number &&
          Width > (Widest ? *Widest : NarrowestColumn))
        Widest = &Width;
    if (!Widest)
      break;
    --*Widest;
  }
  return Widths;
}

std::string Table::fitted(StringRef Text, std::size_t Index,
                          std::size_t Width) const {
  switch (Columns[Index].Holds) {
  case Column::Name:
    return shortenName(Text, Width);
  case Column::Path:
    // Folders on only the shorter names of a column would look ragged.
    if (Width < FullWidths[Index] && Width <= FileNameWidth)
      Text = fileName(Text);
    return shortenPath(Text, Width);
  default:
    return shortenText(Text, Width);
  }
}

void Table::printRow(const Terminal &Out, const std::vector<Cell> &Row,
                     const std::vector<std::size_t> &Widths) const {
  // Spaces wait for the next text, so that no line ends in them.
  std::size_t Spaces = 0;
  for (auto [Index, Format, Content, Width] : enumerate(Columns, Row, Widths)) {
    if (Width == 0)
      continue;
    std::string Text = fitted(Content.Text, Index, Width);
    std::size_t Slack = Width - columnsOf(Text);
    bool ToTheRight = Format.Holds == Column::Number;
    Spaces += Gap + (ToTheRight ? Slack : 0);
    if (!Text.empty()) {
      bool Faint = Format.Holds == Column::Path && Content.Look == Style::Plain;
      Out.OS.indent(std::exchange(Spaces, 0));
      Out.write(Text, Faint ? Style::Faint : Content.Look);
    }
    Spaces += ToTheRight ? 0 : Slack;
  }
  Out.OS << '\n';
}

void Table::print(const Terminal &Out) const {
  if (Rows.empty()) {
    Out.line("  (none)");
    return;
  }
  std::vector<std::size_t> Widths = fitWidths(Out.Width);
  std::vector<Cell> Titles;
  for (const Column &C : Columns)
    Titles.emplace_back(C.Title, Style::Heading);
  printRow(Out, Titles, Widths);
  for (const std::vector<Cell> &Row : Rows)
    printRow(Out, Row, Widths);
}

} // namespace profcc
