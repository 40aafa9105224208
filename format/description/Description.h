// The description of one object file: its functions as the front end wrote
// them, and how each of their counts follows from the counters.
//
// Counts are named by *values*. Value 0 is the number zero, the next values are
// the module's counters, and each further value is a signed sum of earlier
// ones. However cleverly the counters were placed, a reader only has to add.

#ifndef PROFCC_FORMAT_DESCRIPTION_DESCRIPTION_H
#define PROFCC_FORMAT_DESCRIPTION_DESCRIPTION_H

#include "format/file/Module.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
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

/// Line 0 stands for code that has no location in the source.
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

/// A run of a block's instructions that ends with a call, with another
/// instruction that may stop control, or with the block. Every block has one.
struct PieceDescription {
  std::uint32_t Size = 0; ///< IR instructions, as an estimate of work.
  ValueId Count = ZeroValue;
};

/// Says that an instruction of a piece has its debug location on a line.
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

/// Identifies a function, branch or loop of the source, in whichever object
/// file, template instance and optimisation level it is met.
struct SourcePosition {
  SourceLine Where;
  std::uint32_t Column = 0;
  /// Two conditions that one use of a macro writes have the same line and
  /// column, as in CLAMP(x), but differ in this. Compare it only for equality.
  std::uint32_t Ordinal = 0;
  auto operator<=>(const SourcePosition &) const = default;
};

constexpr std::uint32_t NoBlock = UINT32_MAX;

/// The count of a statement, or of something else that gives a line a count.
struct StatementDescription {
  SourceLine Where;
  ValueId Count = ZeroValue;
};

struct ArmDescription {
  llvm::StringRef Label; ///< "true", "false", "case RED" or "default".
  ValueId Count = ZeroValue;
};

/// A condition or a switch, as it is written.
struct BranchDescription {
  SourcePosition Position;
  bool IsSwitch = false;
  bool InAssert = false;         ///< It lies in an expansion of `assert`.
  std::uint32_t Block = NoBlock; ///< The block that learns its value.
  llvm::StringRef Text;
  llvm::SmallVector<ArmDescription, 2> Arms;
};

/// A `for`, `while` or `do` statement.
struct LoopDescription {
  SourcePosition Position;
  std::uint32_t Depth = 1;       ///< 1 if no loop statement is around it.
  std::uint32_t Block = NoBlock; ///< The block in which its body begins.
  ValueId Entries = ZeroValue;
  ValueId Iterations = ZeroValue;
};

enum class FunctionOrigin : std::uint8_t {
  /// There was no syntax tree, so its lines and branches are read off the IR.
  Unknown,
  /// Its body is written in the source.
  Written,
  /// The compiler made it: a thunk, an implicit constructor, the destructor
  /// for `delete`, the initialiser of a global variable.
  Generated,
  Last = Generated
};

/// What the syntax tree says of a function. docs/source.md has the rules.
struct SourceDescription {
  FunctionOrigin Origin = FunctionOrigin::Unknown;
  std::uint32_t Column = 0;  ///< With the function's line, a SourcePosition.
  std::uint32_t Ordinal = 0; ///< Likewise.
  /// A hash of the statements, branches and loops, without their counts. If two
  /// copies of a function have the same, the Nth statement of one is the Nth of
  /// the other, and so on, and their counts can be added.
  std::uint32_t Hash = 0;
  std::vector<StatementDescription> Statements;
  std::vector<BranchDescription> Branches; ///< In the order of the source.
  std::vector<LoopDescription> Loops;
};

struct FunctionDescription {
  enum Trait : std::uint32_t {
    /// Internal linkage: only this module can call it by name.
    Local = 1,
    /// An available_externally body, which is counted only where inlined.
    Borrowed = 2,
    /// Borrowed, and the module also uses the definition outside.
    UsedOutside = 4,
    /// Some edge could be neither counted nor derived, and reads as too low.
    Incomplete = 8,
    /// No code was made for it, so it has no blocks, pieces, calls or edges.
    Unused = 16,
    /// The last operand of && or || is a recursive tail call, and is left out
    /// of the branches because counting it would make the stack grow.
    OmitsOperand = 32,
  };

  llvm::StringRef Name; ///< The linkage name.
  SourceLine Where;
  std::uint32_t Traits = 0;
  /// A hash of the graph, pieces, calls and lines. Functions of equal name,
  /// file and shape are copies, whose counts add up index by index.
  std::uint64_t Shape = 0;
  std::vector<BlockDescription> Blocks; ///< In the order of the IR.
  std::vector<PieceDescription> Pieces; ///< In the order of their blocks.
  std::vector<LineDescription> Lines;   ///< In the order of their pieces.
  std::vector<CallDescription> Calls;   ///< In the order of their pieces.
  std::vector<EdgeDescription> Edges;
  SourceDescription Source;

  /// Calls Visit with a reference to each ValueId above.
  template <typename Visitor> void forEachCount(Visitor Visit) {
    for (PieceDescription &Piece : Pieces)
      Visit(Piece.Count);
    for (EdgeDescription &Edge : Edges)
      Visit(Edge.Count);
    for (StatementDescription &Statement : Source.Statements)
      Visit(Statement.Count);
    for (BranchDescription &Branch : Source.Branches)
      for (ArmDescription &Arm : Branch.Arms)
        Visit(Arm.Count);
    for (LoopDescription &Loop : Source.Loops) {
      Visit(Loop.Entries);
      Visit(Loop.Iterations);
    }
  }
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
  Delayed = 3,   ///< The counters that loops keep in registers.
  Decisions = 4, ///< The vectors of conditions joined by && and ||.
  Platform = 5,  ///< The processor and the C library.
  Linkage = 8,   ///< Aliases, and what pointers can lead to.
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
