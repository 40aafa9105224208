// The instrumenter's stages, and what they hand on to each other.

#ifndef PROFCC_INSTRUMENT_IR_STAGES_H
#define PROFCC_INSTRUMENT_IR_STAGES_H

#include "format/description/Decisions.h"
#include "instrument/describe/Describe.h"
#include "instrument/graph/FlowGraph.h"
#include "instrument/ir/Options.h"
#include "instrument/ir/Probes.h"

#include <memory>
#include <optional>

namespace llvm {
template <typename, typename...> class AnalysisManager;
using FunctionAnalysisManager = AnalysisManager<Function>;
} // namespace llvm

namespace profcc {

struct CostsInProgress;

/// The work in progress on one module.
struct Instrumentation : std::enable_shared_from_this<Instrumentation> {
  explicit Instrumentation(Options Wanted) : Wanted(std::move(Wanted)) {}

  FlowPlan plan(const FlowGraph &Graph) {
    return Wanted.Kind == CounterKind::Count ? planCounts(Graph, Expressions)
                                             : planFlags(Graph, Expressions);
  }

  /// Allocates a run of counters that no expression uses. Returns the first.
  std::uint32_t allocateCounters(std::uint32_t Count) {
    ExpressionId Unused = Expressions.open();
    for (std::uint32_t I = 0; I < Count; ++I)
      Expressions.addCounterTo(Unused);
    return Expressions.counterCount() - Count;
  }

  Options Wanted;
  ExpressionTable Expressions;
  std::unique_ptr<Describer> Source;
  ProbeSites Probes; ///< Valid until the functions are marked.
  /// Until they are embedded, their counts are ids in Expressions.
  std::vector<FunctionDescription> Functions;
  std::vector<DecisionDescription> Decisions; ///< Likewise.
  /// The counters that loops keep in registers for a while.
  std::vector<ValueId> Delayed;
  std::shared_ptr<CostsInProgress> Costs; ///< Null if none are recorded.
  std::vector<std::uint8_t> Linkage;      ///< That part, encoded.
  /// Only under --prof-detail. Its counts are ids in Expressions too.
  std::optional<CallSitesPart> CallSites;
  /// From the profile of --prof-use, until inlining is done.
  std::vector<RecordedSizes> SizesToUse;
};

/// A function attribute that says the first stage has dealt with a function, so
/// that nothing is instrumented twice.
constexpr llvm::StringLiteral Treatment = "profcc";
constexpr llvm::StringLiteral Counted = "counted";
constexpr llvm::StringLiteral Skipped = "skipped";

/// Whether F is defined here and no compilation has dealt with it yet.
bool isUntreated(const llvm::Function &F);
/// Whether F is to be counted.
bool isSelected(const llvm::Function &F, Instrumentation &Work);

/// Before any optimisation: gives branches the weights of an earlier run, and
/// with --prof-use tells the optimiser what is hot.
void applyProfiles(llvm::Module &M, Instrumentation &Work);

/// Before any optimisation: describes the functions and marks their edges.
void markModule(llvm::Module &M, llvm::FunctionAnalysisManager &Analyses,
                Instrumentation &Work);

/// While functions are simplified and inlined: moves marks out of the
/// optimiser's way. Returns whether anything changed; the graph does not.
bool tidyMarks(llvm::Function &F, Instrumentation &Work);

/// After inlining: replaces the marks with updates of real counters.
void placeCounters(llvm::Module &M, llvm::FunctionAnalysisManager &Analyses,
                   Instrumentation &Work);

/// After all optimisation: turns updates into machine instructions, and embeds
/// the description.
void lowerModule(llvm::Module &M, llvm::FunctionAnalysisManager &Analyses,
                 Instrumentation &Work);

} // namespace profcc

#endif
