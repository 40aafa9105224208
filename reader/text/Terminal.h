// What the output device can show.

#ifndef PROFCC_READER_TEXT_TERMINAL_H
#define PROFCC_READER_TEXT_TERMINAL_H

#include "llvm/ADT/StringRef.h"

#include <cstddef>
#include <optional>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace profcc {

enum class Style { Plain, Heading, Faint, Hot, Warning, Better, Worse };

struct Terminal {
  llvm::raw_ostream &OS;
  std::size_t Width = 0;  ///< In columns; 0 means no limit.
  std::size_t Height = 0; ///< In rows; 0 unless a person is looking.
  bool Colour = false;
  /// Whether sentences keep to the width too. Unless one was asked for, each
  /// stays on one line in a pipe, where grep can find it.
  bool Wraps = false;

  /// Standard output as it is now. The width is the first there is of Width,
  /// $COLUMNS, the window's, and a default for pipes and files.
  static Terminal standardOutput(std::optional<std::size_t> Width);

  /// Text must be printable already.
  void write(llvm::StringRef Text, Style Look = Style::Plain) const;
  /// Makes Text printable and ends the line.
  void line(llvm::StringRef Text, Style Look = Style::Plain) const;
};

/// Prints "profread: SEVERITY: TEXT" as one line on standard error.
void diagnose(llvm::StringRef Severity, llvm::StringRef Text);

} // namespace profcc

#endif
