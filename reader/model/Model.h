// What a profile says of the source: the one model that every view, export and
// page is drawn from. Counts are solved, and copies of a function are summed.
//
// The model always has each function's totals and calls. Its *body* is ten
// times as large, so that is decoded only when asked for; see load/Bodies.h.

#ifndef PROFCC_READER_MODEL_MODEL_H
#define PROFCC_READER_MODEL_MODEL_H

#include "format/description/CallSites.h"
#include "format/description/Description.h"
#include "format/description/Platform.h"
#include "reader/model/Amounts.h"
#include "reader/model/Qualifiers.h"
#include "reader/model/SampledStacks.h"
#include "reader/profile/Profile.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/MathExtras.h"

#include <memory>
#include <set>

namespace profcc {

/// An index into Model::Functions.
using FunctionId = std::uint32_t;
constexpr FunctionId NoFunction = UINT32_MAX;

// In the model, SourceLine::File is an index into Model::Files.

/// A vector in 16 bytes. A million functions have eight each.
template <typename Item> using List = llvm::SmallVector<Item, 0>;

struct Block : Amounts {
  llvm::StringRef Name;
  SourceLine Start;            ///< Of its first instruction that has a line.
  SourceLine End;              ///< Of its terminator.
  std::uint32_t EndColumn = 0; ///< Tells apart the branches of one line.
  std::uint64_t Count = 0;     ///< How often it was entered.
};

struct Edge {
  std::uint32_t From = 0;
  std::uint32_t To = 0;
  EdgeKind Kind = EdgeKind::Jump;
  llvm::StringRef Cases; ///< For EdgeKind::Case, such as "1, 2, 7".
  std::uint64_t Count = 0;
};

/// A call site. One whose copies reach different functions of the same name,
/// as a header can with static functions, is listed once for each. So is an
/// indirect call for each target that --prof-detail recorded.
struct Call {
  SourceLine Where;
  llvm::StringRef Callee; ///< A linkage name, or empty for unknown targets.
  FunctionId Target = NoFunction; ///< The callee, if it is in the profile.
  std::uint32_t Site = 0;         ///< Its index among the described calls.
  std::uint64_t Count = 0;
  bool Indirect = false;   ///< Callee was reached through a pointer.
  bool LowerBound = false; ///< Some calls to unknown targets may be Callee's.
  std::uint32_t Block = NoBlock; ///< Counted from the first of its graph.
};

/// What the optimised program called, from one line, outside the counted code.
/// The optimiser removes some calls of the source and makes others: it expands
/// a memcpy of 8 bytes, and turns a loop that clears an array into a memset.
struct UncountedCall {
  SourceLine Where;
  llvm::StringRef Callee; ///< A linkage name.
  std::uint64_t Count = 0;
  /// The sum of the sizes given to it, of the calls whose size is known.
  std::uint64_t Bytes = 0;
  /// The calls whose price depends on a size that was not recorded.
  std::uint64_t UnknownSizes = 0;
  std::uint64_t Price = 0; ///< Of all the calls, in instructions.
  bool HasPrice = false;   ///< The table of prices lists the callee.
};

struct Arm {
  std::string Label; ///< "true", "false", "case RED", "default" or "to retry".
  std::uint64_t Count = 0;
};

/// A choice between ways: a condition, a switch or a computed goto.
struct Branch {
  enum Form : std::uint8_t { Condition, Switch, Computed };

  Form Kind = Condition;
  bool InAssert = false;         ///< It lies in an expansion of `assert`.
  std::uint32_t Block = NoBlock; ///< The block that makes the choice, if any.
  SourceLine Where;              ///< Where it starts, or line 0.
  std::uint32_t Column = 0;
  std::uint32_t Ordinal = 0; ///< See SourcePosition.
  llvm::StringRef Text;      ///< Shortened, on one line. Empty if unknown.
  /// The sum of its arms; in a RanOnly function, whether any was taken.
  std::uint64_t Count = 0;
  /// At least two: true before false, and the default last.
  llvm::SmallVector<Arm, 2> Arms;

  SourcePosition position() const { return {Where, Column, Ordinal}; }
};

/// A `for`, `while` or `do` statement. findLoops makes a Loop of it.
struct LoopStatement {
  SourcePosition Position;
  unsigned Depth = 1;
  std::uint32_t Block = NoBlock; ///< The block in which its body begins.
  std::uint64_t Entries = 0;
  std::uint64_t Iterations = 0;
};

/// Some of a function's blocks, and the edges between them. A function that was
/// compiled in several ways, as at -O0 and at -O2, has a graph for each.
struct Graph {
  std::uint64_t Shape = 0;
  std::uint32_t FirstBlock = 0, BlockCount = 0;
  std::uint32_t FirstEdge = 0, EdgeCount = 0;
};

/// What one function has on one line. docs/source.md defines the count. A
/// function's lines share out all of its amounts.
struct FunctionLine : Amounts {
  SourceLine Where;
  std::uint64_t Count = 0;
  /// False where a generated function has only work, and no statement.
  bool HasCount = true;
};

struct Body {
  /// In the description's order, graph after graph. An inline function or a
  /// template that nothing uses has no graph, and so no blocks.
  List<Block> Blocks;
  List<Edge> Edges;         ///< Likewise, and so ordered by From.
  List<FunctionLine> Lines; ///< Ordered by location, and never line 0.
  List<Graph> Graphs;
  // From the syntax tree. Ask findBranches and findLoops rather than these.
  List<Branch> Branches;
  List<LoopStatement> Loops;
};

struct Function : Body, Amounts, Qualifiers {
  bool HasBody = true;   ///< If not, the lists of Body are empty for now.
  bool HasDetail = true; ///< No copy ran that lacks --prof-detail.
  bool IsLocal = false;  ///< It has internal linkage.
  /// It is a thunk or the like, on the lines of the function that it serves.
  bool Forwards = false;
  FunctionOrigin Origin = FunctionOrigin::Unknown;

  std::uint64_t Entries = 0;
  SourceLine Where;
  std::uint32_t Column = 0;  ///< 0 unless it is Written.
  std::uint32_t Ordinal = 0; ///< See SourcePosition.
  llvm::StringRef Name;      ///< The linkage name.
  std::uint64_t Shape = 0; ///< FunctionDescription::Shape, of its first graph.

  // With these, the hottest blocks are found from only a few bodies.
  std::uint64_t MostRuns = 0;  ///< No block ran more often.
  std::uint32_t BlocksRun = 0; ///< How many blocks ran at all.

  List<Call> Calls;                   ///< Ordered by Site.
  List<UncountedCall> UncountedCalls; ///< By line, then by callee.

  SourcePosition position() const { return {Where, Column, Ordinal}; }

  /// In a window of a running program, a function that was entered earlier can
  /// run without an entry.
  bool ran() const { return Entries != 0 || Work != 0; }
};

/// Some of a model's functions, in the model's order.
using FunctionList = llvm::ArrayRef<const Function *>;

struct SourceFile {
  std::string Path; ///< Where it is now.
  /// The paths that it was compiled under, in order. There is at least one.
  std::vector<std::string> CompiledAs;
  /// The MD5 of each text that it was compiled with, where that is known.
  std::vector<std::array<std::uint8_t, 16>> Digests;
  bool IsSystem = false;
  /// If it had no digest, as when only a #line directive named it: the file
  /// that was being compiled.
  std::optional<FileDescription> Unit;
};

/// Says that a function has code in a file other than its own. An #include or a
/// #line directive in its body does that, and so does a default argument.
struct Visit {
  FunctionId Visitor = NoFunction;
  std::uint32_t File = 0;
  bool HasLines = false; ///< If not, it has only branches there.
  auto operator<=>(const Visit &) const = default;
};

struct Structure;

struct Model : KnownMeasures {
  std::vector<Execution> Executions;
  std::uint64_t UnlistedRuns = 0;
  std::set<Platform> Targets;      ///< What its modules were compiled for.
  bool CostsAreEstimated = false;  ///< Some were not read off machine code.
  std::vector<Note> Notes;         ///< The profile's, then those of solving it.
  std::vector<SourceFile> Files;   ///< Ordered by path.
  std::vector<Function> Functions; ///< By position, then by name.
  std::vector<Visit> Visits;       ///< In order.
  SampledStacks Sampled;
  /// What it was loaded from. This holds every StringRef above.
  std::shared_ptr<Structure> Source;

  bool has(Measure By) const { return this->*infoOf(By).IsKnown; }
  bool hasNote(Note::Effect Effect) const {
    return llvm::any_of(Notes,
                        [&](const Note &N) { return N.Effects & Effect; });
  }

  /// All the runs of the profile, listed or not.
  std::uint64_t runs() const {
    std::uint64_t Runs = UnlistedRuns;
    for (const Execution &Each : Executions)
      Runs = llvm::SaturatingAdd(Runs, Each.Runs);
    return Runs;
  }
  FunctionId idOf(const Function &F) const { return &F - Functions.data(); }
  const SourceFile &fileOf(const Function &F) const {
    return Files[F.Where.File];
  }
};

} // namespace profcc

#endif
