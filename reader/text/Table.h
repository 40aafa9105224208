// Rows of text in aligned columns that fit the terminal.

#ifndef PROFCC_READER_TEXT_TABLE_H
#define PROFCC_READER_TEXT_TABLE_H

#include "reader/text/Terminal.h"

#include <string>
#include <vector>

namespace profcc {

struct Column {
  /// Says how a cell is aligned and how it gives way. Numbers never
  /// do, so a row overflows a very narrow terminal rather than lose a digit.
  enum Kind { Number, Text, Name, Path };

  std::string Title;
  Kind Holds;
};

struct Cell {
  Cell(std::string Text, Style Look = Style::Plain)
      : Text(std::move(Text)), Look(Look) {}
  Cell(const char *Text) : Text(Text) {}

  std::string Text;
  Style Look = Style::Plain;
};

class Table {
public:
  explicit Table(std::vector<Column> Columns);

  /// Takes one cell per column, of any bytes.
  void add(std::vector<Cell> Row);
  /// Leaves out the columns that are empty in every row.
  void print(const Terminal &Out) const;

private:
  std::vector<std::size_t> fitWidths(std::size_t Limit) const;
  std::string fitted(llvm::StringRef Text, std::size_t Index,
                     std::size_t Width) const;
  void printRow(const Terminal &Out, const std::vector<Cell> &Row,
                const std::vector<std::size_t> &Widths) const;

  std::vector<Column> Columns;
  std::vector<std::vector<Cell>> Rows;
  std::vector<std::size_t> FullWidths; ///< 0 for an empty column.
  std::size_t FileNameWidth = 0; ///< What paths need without their folders.
};

} // namespace profcc

#endif
