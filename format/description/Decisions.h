// The part of a description that lists the *decisions*: the expressions in
// which && and || join several conditions.
//
// A decision is a small graph. Each value of a condition leads on to a later
// condition, or ends the decision. A way through the graph is a *vector*.
// `(a || b) && c` has five:
//
//        a b c
//   0    F F -   false        a --false--> b --false--> false
//   1    T - F   false        |true        |true
//   2    F T F   false        +----> c <---+
//   3    T - T   true                +--false--> false
//   4    F T T   true                +--true---> true
//
// The part gives each vector a count. If there is only one way to a vector's
// last condition, as to b, that is simply the count of an edge.

#ifndef PROFCC_FORMAT_DESCRIPTION_DECISIONS_H
#define PROFCC_FORMAT_DESCRIPTION_DECISIONS_H

#include "format/description/Description.h"

#include "llvm/Support/Error.h"

#include <optional>

namespace profcc {

/// A letter for each condition of a decision: 'T', 'F' or NoValue.
using TestVector = std::string;
constexpr char NoValue = '-';
constexpr char letterOf(bool Value) { return Value ? 'T' : 'F'; }

/// The conditions are numbered from left to right, and the two numbers after
/// the last stand for the outcomes false and true.
struct DecisionGraph {
  /// For each condition, where its false and its true lead.
  std::vector<std::array<std::uint32_t, 2>> Next;

  std::uint32_t size() const { return Next.size(); }
  std::uint32_t outcome(bool Value) const { return size() + Value; }
  bool isOutcome(std::uint32_t Node) const { return Node >= size(); }
  bool outcomeOf(const TestVector &Values) const;

  auto operator<=>(const DecisionGraph &) const = default;
};

/// Numbers the vectors as Ball and Larus number paths. Code keeps the number of
/// the way by which it came to the current condition. Each edge that it takes
/// adds its offset, and after the last edge the sum is the vector's number.
class VectorNumbering {
public:
  struct Edge {
    std::uint32_t To = 0; ///< Never a constant condition.
    std::uint64_t Offset = 0;
  };

  /// Constants has NoValue for each condition that is evaluated at run time.
  VectorNumbering(const DecisionGraph &Graph, const TestVector &Constants);

  // These numbers stop at the largest that they can hold.
  std::uint64_t vectorCount() const { return Vectors; }
  /// 0 for a constant, and for a condition that constants skip.
  std::uint64_t waysTo(std::uint32_t Condition) const {
    return Ways[Condition];
  }

  const Edge &edge(std::uint32_t Condition, bool Value) const {
    return Edges[Condition][Value];
  }
  TestVector vector(std::uint64_t Number) const;

private:
  std::uint32_t pastConstants(std::uint32_t Node) const;

  const DecisionGraph &Graph;
  const TestVector &Constants;
  std::vector<std::uint64_t> Ways;
  std::vector<std::array<Edge, 2>> Edges;
  std::uint64_t Vectors = 0;
};

// A decision past one of these limits is described, but not counted.
constexpr std::uint32_t MaxConditions = 1000;
constexpr std::uint64_t MaxVectors = 1 << 18;
/// With flags each vector takes code of its own, unless it is an edge.
constexpr std::uint64_t MaxJoinedVectorsWithFlags = 256;

/// Why the vectors of a decision have no counts.
enum class Uncounted : std::uint8_t {
  No,
  TooManyConditions,
  TooManyVectors,
  TooManyForFlags,
  UnseenCondition, ///< The value of one of its conditions is not counted.
  Last = UnseenCondition
};

struct ConditionDescription {
  std::uint32_t Line = 0; ///< In the file of its decision.
  llvm::StringRef Text;
};

struct DecisionDescription {
  std::uint32_t Function = 0; ///< Its index among those of the module.
  SourcePosition Position;
  bool InAssert = false;
  llvm::StringRef Text;
  std::vector<ConditionDescription> Conditions;
  DecisionGraph Graph;
  TestVector Constants;
  Uncounted Reason = Uncounted::No;
  /// By the vectors' numbers. Empty if there is a Reason, or no code.
  std::vector<ValueId> Counts;
};

std::vector<std::uint8_t>
encodeDecisions(llvm::ArrayRef<DecisionDescription> Decisions);

/// Checks every index but those of functions. The texts lie in Module. The
/// result is empty if the module has no such part.
llvm::Expected<std::vector<DecisionDescription>>
decodeDecisions(const ModuleDescription &Module);

} // namespace profcc

#endif
