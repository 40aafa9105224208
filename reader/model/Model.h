// What a profile says of the source: the one model that every view, export and
// page is drawn from. Counts are solved, and copies of a function are summed.

#ifndef PROFCC_READER_MODEL_MODEL_H
#define PROFCC_READER_MODEL_MODEL_H

#include "format/description/CallSites.h"
#include "format/description/Description.h"
#include "reader/model/Charges.h"
#include "reader/profile/Profile.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/MathExtras.h"

namespace profcc {

/// An index into Model::Functions.
using FunctionId = std::uint32_t;
constexpr FunctionId NoFunction = UINT32_MAX;

// In the model, SourceLine::File is an index into Model::Files. Work is an
// estimate: the IR instructions that ran, as they were before optimisation.
// Instructions are the machine instructions that the plain optimised build runs
// for the same code, and Cost adds the price of its calls to uncounted code.

struct Block {
  llvm::StringRef Name;
  SourceLine Start;            ///< Of its first instruction that has a line.
  SourceLine End;              ///< Of its terminator.
  std::uint32_t EndColumn = 0; ///< Tells apart the branches of one line.
  std::uint64_t Count = 0;     ///< How often it was entered.
  std::uint64_t Work = 0;
  std::uint64_t Instructions = 0;
  std::uint64_t Cost = 0;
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

/// What one function has on one line. docs/source.md defines the count.
struct FunctionLine {
  SourceLine Where;
  std::uint64_t Count = 0;
  std::uint64_t Work = 0; ///< A function's lines share out all of its work.
  std::uint64_t Instructions = 0;
  std::uint64_t Cost = 0;
  /// False where a generated function has only work, and no statement.
  bool HasCount = true;
};

struct Function {
  llvm::StringRef Name; ///< The linkage name.
  SourceLine Where;
  std::uint32_t Column = 0;  ///< 0 unless it is Written.
  std::uint32_t Ordinal = 0; ///< See SourcePosition.
  FunctionOrigin Origin = FunctionOrigin::Unknown;
  std::uint64_t Shape = 0; ///< FunctionDescription::Shape, of its first graph.
  std::uint64_t Entries = 0;
  std::uint64_t Work = 0;
  std::uint64_t Instructions = 0;
  std::uint64_t Cost = 0;

  bool HasDetail = true; ///< No copy ran that lacks --prof-detail.
  bool IsLocal = false;  ///< It has internal linkage.
  /// It is a thunk or the like, on the lines of the function that it serves.
  bool Forwards = false;
  /// It was built with flags. Each count is 1 if the code ran and 0 if not, is
  /// no number to show or add up, and there is no work.
  bool RanOnly = false;
  bool LowerBound = false;  ///< Its true counts may be higher.
  bool Approximate = false; ///< A thread was stopped in it between two calls.

  /// In the description's order, graph after graph. An inline function or a
  /// template that nothing uses has no graph, and so no blocks.
  std::vector<Block> Blocks;
  std::vector<Edge> Edges;         ///< Likewise, and so ordered by From.
  std::vector<Call> Calls;         ///< Ordered by Site.
  std::vector<FunctionLine> Lines; ///< Ordered by location, and never line 0.
  std::vector<Graph> Graphs;

  // From the syntax tree. Ask findBranches and findLoops rather than these.
  std::vector<Branch> Branches;
  std::vector<LoopStatement> Loops;

  SourcePosition position() const { return {Where, Column, Ordinal}; }
  std::vector<UncountedCall> UncountedCalls; ///< By line, then by callee.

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

struct Model {
  std::vector<Execution> Executions;
  std::uint64_t UnlistedRuns = 0;
  bool HasCosts = false; ///< Every counted module tells its instructions.
  bool CostsAreEstimated = false; ///< Some were built without --prof-detail.
  std::vector<Charge> Charges;
  std::vector<CallCharge> CallCharges;
  std::vector<RecordedSizes> Sizes; ///< For --prof-use.
  std::vector<Note> Notes;         ///< The profile's, then those of solving it.
  std::vector<SourceFile> Files;   ///< Ordered by path.
  std::vector<Function> Functions; ///< By position, then by name.
  llvm::BumpPtrAllocator Strings;  ///< Holds every StringRef above.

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

class FileLocator;

/// Solves a profile, or only the functions whose linkage name is Wanted. Those
/// have one graph each, so a function built in two ways comes twice. The
/// model keeps no reference to it. An error names the profile and the cause.
/// The files that Locator finds in one location become one.
llvm::Expected<Model>
buildModel(const Profile &Source,
           llvm::function_ref<bool(llvm::StringRef)> Wanted = nullptr,
           const FileLocator *Locator = nullptr);

} // namespace profcc

#endif
