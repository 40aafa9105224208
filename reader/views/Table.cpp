#include "reader/views/Table.h"

#include "reader/model/SourceText.h"
#include "reader/views/Shorten.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <algorithm>
#include <utility>

using namespace llvm;

namespace profcc {
namespace {

constexpr std::size_t Gap = 2;
constexpr std::size_t NarrowestColumn = 12;

std::string fitted(StringRef Text, Column::Kind Holds, std::size_t Width) {
  switch (Holds) {
  case Column::Name:
    return shortenName(Text, Width);
  case Column::Path:
    return shortenPath(Text, Width);
  default:
    return shortenText(Text, Width);
  }
}

/// The part of a cell that is given up only when all else has been.
StringRef essence(StringRef Text, Column::Kind Holds) {
  return Holds == Column::Path ? Text.substr(Text.rfind('/') + 1) : Text;
}

/// Takes columns from whichever width is the largest that is above its floor.
void narrow(std::vector<std::size_t> &Widths,
            const std::vector<std::size_t> &Floors, std::size_t &Excess) {
  for (; Excess != 0; --Excess) {
    std::size_t *Widest = nullptr;
    for (auto [Width, Floor] : zip(Widths, Floors))
      if (Width > Floor && (!Widest || Width > *Widest))
        Widest = &Width;
    if (!Widest)
      return;
    --*Widest;
  }
}

} // namespace

Table::Table(std::vector<Column> Columns) : Columns(std::move(Columns)) {}

void Table::add(std::vector<Cell> Row) {
  for (Cell &C : Row) {
    C.Text = printable(C.Text);
    std::ranges::replace(C.Text, '\t', ' ');
  }
  Rows.push_back(std::move(Row));
}

std::vector<std::size_t> Table::fitWidths(std::size_t Limit) const {
  std::vector<std::size_t> Widths, Essences, Floors;
  std::size_t Total = 0;
  for (std::size_t I = 0; I < Columns.size(); ++I) {
    const auto &[Title, Holds] = Columns[I];
    std::size_t Width = 0, Essence = Title.size();
    for (const std::vector<Cell> &Row : Rows) {
      Width = std::max(Width, columnsOf(Row[I].Text));
      Essence = std::max(Essence, columnsOf(essence(Row[I].Text, Holds)));
    }
    if (Width != 0) {
      Width = std::max(Width, Title.size());
      Total += Gap + Width;
    }
    bool Rigid = Holds == Column::Number || Holds == Column::Word;
    Widths.push_back(Width);
    Essences.push_back(Essence);
    Floors.push_back(Rigid ? Width : std::max(NarrowestColumn, Title.size()));
  }
  std::size_t Excess = Limit != 0 && Total > Limit ? Total - Limit : 0;
  narrow(Widths, Essences, Excess);
  narrow(Widths, Floors, Excess);
  return Widths;
}

void Table::printRow(const Terminal &Out, const std::vector<Cell> &Row,
                     const std::vector<std::size_t> &Widths) const {
  // Spaces wait for the next text, so that no line ends in them.
  std::size_t Spaces = 0;
  for (auto [Format, Content, Width] : zip(Columns, Row, Widths)) {
    if (Width == 0)
      continue;
    std::string Text = fitted(Content.Text, Format.Holds, Width);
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
