// Completes the counts of a graph in which only some blocks have one.
//
// A few blocks of machine code are known to run as often as a counter says.
// What flows into a block flows out of it, and that settles nearly all others.
// It does not settle the back end's own branches, such as a select that became
// a jump. There the compiler's guess of which way a branch goes has to do.
//
// A wrong guess can leave a block with a count below zero. Some other block
// then has as much too many, and if it is a copy of the same code, the two
// errors cancel.

#ifndef PROFCC_INSTRUMENT_COST_PARTIALFLOW_H
#define PROFCC_INSTRUMENT_COST_PARTIALFLOW_H

#include "instrument/cost/WeightedSum.h"

#include <cstdint>
#include <vector>

namespace profcc {

class PartialFlow {
public:
  /// Blocks are numbered from 0, the entry, in reverse post-order. Sums that
  /// grow long are replaced with new expressions in Expressions.
  PartialFlow(unsigned BlockCount, ExpressionTable &Expressions)
      : Blocks(BlockCount), Expressions(Expressions) {}

  /// All jumps come first, in any order.
  void addJump(unsigned From, unsigned To, double Probability);

  struct Member {
    unsigned Block = 0;
    double Weight = 1;
  };
  /// Says that the counts of some blocks, each times its weight, add up to
  /// Total. Where equations disagree, the earlier one holds.
  void addEquation(llvm::ArrayRef<Member> Members, WeightedSum Total);
  /// Says that a loop's header runs so many times for each entry.
  void setTrips(unsigned Header, unsigned Trips);

  /// Derives all that follows without a guess. Equations that are added after
  /// this can only fill the gaps.
  void propagate();
  /// Gives every block and jump a count, which the queries below return.
  void complete();
  const WeightedSum &countOf(unsigned Block) const;
  /// Zero if there is no such jump.
  WeightedSum countOf(unsigned From, unsigned To) const;

private:
  struct Counted {
    WeightedSum Count;
    bool IsKnown = false;
  };
  struct Jump : Counted {
    unsigned From = 0, To = 0;
    double Probability = 0;
    bool goesBack() const { return To <= From; }
  };
  /// The jumps into a block, or those out of it.
  struct Side {
    llvm::SmallVector<unsigned, 2> Jumps;
    unsigned Unknown = 0;
  };
  struct Node : Counted {
    Side In, Out;
    llvm::SmallVector<unsigned, 0> Equations;
    unsigned Trips = 0; ///< Zero if not known.
    bool IsHeader = false;
    /// How often it is guessed to run for each call.
    double Frequency = 0;
  };
  struct Equation {
    llvm::SmallVector<Member, 2> Unknown;
    WeightedSum Rest; ///< What the known members leave of the total.
  };

  void shorten(WeightedSum &Sum);
  void setCount(unsigned Block, WeightedSum Count);
  void setJump(unsigned Index, WeightedSum Count);
  WeightedSum knownPartOf(const Side &Ways) const;
  void deriveJump(unsigned Block, const Side &Ways);
  void shareEvenly(unsigned Index);
  bool subtractOnce();
  bool leadsToLoop(unsigned Block, unsigned Steps) const;
  void favourLoops();
  void guessFrequencies();
  double frequencyOf(const Jump &Way) const {
    return Blocks[Way.From].Frequency * Way.Probability;
  }
  WeightedSum guessOf(const Jump &Way) const;
  void applyTrips();
  void guessEquations();
  void guessJumps();

  std::vector<Node> Blocks;
  std::vector<Jump> Jumps;
  std::vector<Equation> Equations;
  /// Blocks to look at again, and blocks and equations with one unknown left.
  std::vector<unsigned> Changed, ReadyBlocks, ReadyEquations;
  ExpressionTable &Expressions;
};

} // namespace profcc

#endif
