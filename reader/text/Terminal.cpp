#include "reader/text/Terminal.h"

#include "reader/names/Printable.h"
#include "reader/tasks/Progress.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <cstdlib>
#include <sys/ioctl.h>
#include <unistd.h>

using namespace llvm;

namespace profcc {
namespace {

constexpr std::size_t WidthWithoutTerminal = 120;

StringRef environment(const char *Name) { return std::getenv(Name); }

raw_ostream::Colors colourOf(Style Look) {
  switch (Look) {
  case Style::Faint:
    return raw_ostream::CYAN;
  case Style::Hot:
  case Style::Worse:
    return raw_ostream::RED;
  case Style::Warning:
    return raw_ostream::YELLOW;
  case Style::Better:
    return raw_ostream::GREEN;
  default:
    return raw_ostream::SAVEDCOLOR;
  }
}

} // namespace

Terminal Terminal::standardOutput(std::optional<std::size_t> Width) {
  Terminal Out{outs()};
  if (std::size_t Columns = 0;
      !Width && to_integer(environment("COLUMNS"), Columns, 10))
    Width = Columns;
  winsize Window{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &Window) == 0 && Window.ws_col != 0) {
    Width = Width.value_or(Window.ws_col);
    Out.Height = Window.ws_row;
  }
  Out.Width = Width.value_or(WidthWithoutTerminal);
  Out.Wraps = Width.value_or(0) != 0;
  Out.Colour = outs().has_colors() && environment("NO_COLOR").empty();
  outs().enable_colors(Out.Colour);
  return Out;
}

void Terminal::write(StringRef Text, Style Look) const {
  if (!Colour || Look == Style::Plain) {
    OS << Text;
    return;
  }
  OS.changeColor(colourOf(Look), /*Bold=*/Look == Style::Heading) << Text;
  OS.resetColor();
}

void Terminal::line(StringRef Text, Style Look) const {
  write(printable(Text), Look);
  OS << '\n';
}

void diagnose(StringRef Severity, StringRef Text) {
  Progress::erase();
  outs().flush();
  errs() << "profread: " + Severity.str() + ": " + printable(Text) + "\n";
}

} // namespace profcc
