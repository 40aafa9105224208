// The description of one object file: its functions as the front end wrote
// them, and how each of their counts follows from the counters.
//
// Counts are named by *values*. Value 0 is the number zero, the next values are
// the module's counters, and each further value is a signed sum of earlier
// ones. However cleverly the counters were placed, a reader only has to add.

#ifndef PROFCC_FORMAT_DESCRIPTION_H
#define PROFCC_FORMAT_DESCRIPTION_H

#include "format/Module.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace profcc {

using ValueId = std::uint32_t;
constexpr ValueId ZeroValue = 0;
constexpr ValueId valueOfCounter(std::uint32_t Counter) { return Counter + 1; }

struct Term {
  ValueId Value;
  bool Negative = false;
};

struct FileDescription {
  std::string Path; ///< Absolute and normalised, unless a prefix was mapped.
  std::array<std::uint8_t, 16> Digest{}; ///< MD5 of the text; zeros if unknown.
  bool IsSystem = false;                 ///< Found on a system include path.
};

/// Line 0 stands for code that has no place in the source.
struct SourceLine {
  std::uint32_t File = 0;
  std::uint32_t Line = 0;
  auto operator<=>(const SourceLine &) const = default;
};

struct BlockDescription {
  llvm::StringRef Name;
  SourceLine Start;             ///< Of its first instruction that has a line.
  SourceLine End;               ///< Of its terminator.
  std::uint32_t EndColumn = 0;  ///< Tells apart the branches of one line.
  std::uint32_t FirstPiece = 0; ///< Its count is that of this piece.
};

/// A run of a block's instructions that ends with a call, with another place
/// where control may stop, or with the block. Every block has at least one.
struct PieceDescription {
  std::uint32_t Size = 0; ///< IR instructions, as an estimate of work.
  ValueId Count = ZeroValue;
};

/// Says that a piece has code on a line.
struct LineDescription {
  std::uint32_t Piece = 0;
  SourceLine Where;
};

struct CallDescription {
  std::uint32_t Piece = 0; ///< The piece that ends with the call.
  SourceLine Where;
  llvm::StringRef Callee; ///< A linkage name, or empty for an indirect call.
};

enum class EdgeKind : std::uint8_t {
  Jump,     ///< The only way on, or the normal return of an invoke.
  True,     ///< The condition held.
  False,    ///< It did not.
  Case,     ///< One or more cases of a switch.
  Default,  ///< The default of a switch.
  Computed, ///< A computed goto or an asm goto.
  Unwind,   ///< An exception left a call.
  Hidden,   ///< A choice of the compiler's: cleanups, guards, coroutine states.
  Last = Hidden
};

/// There is one edge per pair of blocks, and edges are ordered by From.
struct EdgeDescription {
  std::uint32_t From = 0;
  std::uint32_t To = 0;
  EdgeKind Kind = EdgeKind::Jump;
  llvm::StringRef Cases; ///< For EdgeKind::Case, such as "1, 2, 7".
  ValueId Count = ZeroValue;
};

struct FunctionDescription {
  enum Flag : std::uint32_t {
    /// Internal linkage: only this module can call it by name.
    Local = 1,
    /// An available_externally body, which is counted only where inlined.
    Borrowed = 2,
    /// Borrowed, and the module also uses the definition outside.
    UsedOutside = 4,
    /// Some edge could be neither counted nor derived, and reads as too low.
    Incomplete = 8,
  };

  llvm::StringRef Name; ///< The linkage name.
  SourceLine Where;
  std::uint32_t Flags = 0;
  /// A hash of the graph, pieces, calls and lines. Functions of equal name,
  /// file and shape are copies, whose counts add up index by index.
  std::uint64_t Shape = 0;
  std::vector<BlockDescription> Blocks; ///< In the order of the IR.
  std::vector<PieceDescription> Pieces; ///< In the order of their blocks.
  std::vector<LineDescription> Lines;   ///< In the order of their pieces.
  std::vector<CallDescription> Calls;   ///< In the order of their pieces.
  std::vector<EdgeDescription> Edges;
};

/// The sums of a module. The first has the value after the last counter's.
class SumList {
public:
  void add(llvm::ArrayRef<Term> Sum) {
    Terms.insert(Terms.end(), Sum.begin(), Sum.end());
    Starts.push_back(Terms.size());
  }
  std::size_t size() const { return Starts.size() - 1; }
  llvm::ArrayRef<Term> operator[](std::size_t I) const {
    return llvm::ArrayRef(Terms).slice(Starts[I], Starts[I + 1] - Starts[I]);
  }

private:
  std::vector<Term> Terms;
  std::vector<std::size_t> Starts{0};
};

/// A *part* is an optional addition to a description, with an encoding of its
/// own. A reader ignores the kinds that it does not know.
enum class PartKind : std::uint32_t {
  Costs = 1,     ///< The machine instructions that the optimised code runs.
  CallSites = 2, ///< What --prof-detail records at calls.
};

/// Everything about a module but its functions, which are read one at a time.
/// If its counters are flags, no sum has a negative term, and a value only says
/// whether the code ran.
struct ModuleDescription {
  std::vector<FileDescription> Files; ///< The first is the one compiled.
  std::uint32_t CounterCount = 0;
  SumList Sums;
  std::map<PartKind, std::vector<std::uint8_t>> Parts;
  unsigned Version = ModuleHeader::CurrentVersion; ///< That it was read from.

  std::size_t valueCount() const { return 1 + CounterCount + Sums.size(); }
};

} // namespace profcc

#endif
