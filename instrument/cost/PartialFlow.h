// Completes the counts of a graph in which only some blocks have one.
//
// Most blocks of machine code stand for a block of the IR, whose count is
// known. The rest are the back end's own: the arms of a select, the tests of a
// switch, copies on an edge. What flows into a block flows out of it, and that
// settles nearly all of them. Where it does not, the compiler's guess of which
// way a branch goes has to do.

#ifndef PROFCC_INSTRUMENT_COST_PARTIALFLOW_H
#define PROFCC_INSTRUMENT_COST_PARTIALFLOW_H

#include "instrument/cost/WeightedSum.h"

#include <optional>
#include <vector>

namespace profcc {

class PartialFlow {
public:
  /// Blocks are numbered from 0, the entry, in reverse post-order.
  explicit PartialFlow(unsigned BlockCount) : Blocks(BlockCount) {}

  void addJump(unsigned From, unsigned To, double Probability);
  void setCount(unsigned Block, WeightedSum Count);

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
  };
  /// The jumps into a block, or those out of it.
  struct Side {
    llvm::SmallVector<unsigned, 2> Jumps;
    unsigned Unknown = 0;
  };
  struct Node : Counted {
    Side In, Out;
  };

  WeightedSum knownPartOf(const Side &Ways) const;
  void setJump(unsigned Index, WeightedSum Count);
  void divideRest(unsigned Block, const Side &Ways);
  void propagate();

  std::vector<Node> Blocks;
  std::vector<Jump> Jumps;
  std::vector<unsigned> Changed;
};

} // namespace profcc

#endif
