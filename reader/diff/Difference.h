// The difference between two counts, and how it is spelled.

#ifndef PROFCC_READER_DIFF_DIFFERENCE_H
#define PROFCC_READER_DIFF_DIFFERENCE_H

#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>
#include <optional>

namespace profcc {

/// Two counts. Their difference needs 65 bits, so it has its sign apart.
struct Difference {
  std::uint64_t Old = 0;
  std::uint64_t New = 0;

  bool grew() const { return New > Old; }
  std::uint64_t size() const { return grew() ? New - Old : Old - New; }
  std::optional<double> percent() const {
    if (Old == 0)
      return std::nullopt;
    return (grew() ? 100.0 : -100.0) * size() / Old;
  }

  std::string absolute() const {
    return size() == 0 ? "" : (grew() ? "+" : "-") + std::to_string(size());
  }
  std::string relative() const {
    if (size() == 0 || !percent())
      return "";
    double Magnitude = std::abs(*percent());
    return llvm::formatv(
        "{0}{1}%", grew() ? "+" : "-",
        llvm::format(Magnitude < 0.1 ? "%.1g" : "%.1f", Magnitude));
  }
  /// As in "from 200 to 210 (+5.0%)".
  std::string describe() const {
    std::string Text = llvm::formatv("from {0} to {1}", Old, New);
    return relative().empty() ? Text : Text + " (" + relative() + ")";
  }
};

} // namespace profcc

#endif
