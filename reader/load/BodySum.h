// Adds up the copies of a function into its body.

#ifndef PROFCC_READER_LOAD_BODYSUM_H
#define PROFCC_READER_LOAD_BODYSUM_H

#include "reader/load/Bodies.h"
#include "reader/load/SolvedModule.h"

namespace profcc {

/// The copies of one variant. Counts are kept by piece and by statement until
/// the end, since the highest count on a line of the sum is not the sum of the
/// copies' highest counts.
class BodySum {
public:
  /// Gives the model's lasting copy of a text.
  using Keeper = llvm::function_ref<llvm::StringRef(llvm::StringRef)>;

  /// Starts with one copy, after finish() has emptied it.
  void read(const FunctionDescription &Copy, const SolvedModule &Module,
            BodyParts Parts, Keeper Keep);

  /// Adds the counts of other copies of the variant.
  void add(const BodySum &More);

  /// Gives F the body that its variants make, and leaves them empty.
  static void finish(const Model &M, Function &F,
                     llvm::MutableArrayRef<BodySum> Variants, BodyParts Parts);

  /// The instructions that its lines ran.
  std::vector<std::pair<SourceLine, double>> Charges;

private:
  struct Piece {
    std::uint32_t Block = 0;
    std::uint32_t Size = 0;
    std::uint64_t Count = 0;
  };
  struct Statement {
    SourceLine Where;
    std::uint64_t Count = 0;
    bool HasCount = true;
  };

  void readGraph(const FunctionDescription &Copy, const SolvedModule &Module,
                 Keeper Keep);
  void readSource(const SourceDescription &Source, const SolvedModule &Module,
                  Keeper Keep);
  void countLines(const Function &F);
  void countBlocks(const Function &F);
  void shareWorkAmongLines(const Function &F);

  Body Sum;
  std::vector<Piece> Pieces;
  std::vector<LineDescription> Lines;
  std::vector<Statement> Statements; ///< Several can be on one line.
};

} // namespace profcc

#endif
