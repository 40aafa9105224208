// Adds up the copies of one function.

#ifndef PROFCC_READER_LOAD_FUNCTIONSUM_H
#define PROFCC_READER_LOAD_FUNCTIONSUM_H

#include "reader/load/Inexactness.h"
#include "reader/load/Values.h"
#include "reader/model/Model.h"

namespace profcc {

/// What ties the descriptions of one module to the model.
struct ModuleContext {
  llvm::ArrayRef<SolvedValue> Values;
  llvm::ArrayRef<std::uint32_t>
      Files; ///< The model's index for each of its own.
  /// Gives the model's one copy of a string.
  llvm::function_ref<llvm::StringRef(llvm::StringRef)> Keep;
  bool HasFlags = false;

  SourceLine inModel(SourceLine Where) const {
    return {Files[Where.File], Where.Line};
  }
};

/// Counts are kept by piece and by statement until the end, since the highest
/// count on a line of the sum is not the sum of the copies' highest counts.
class FunctionSum {
public:
  /// Takes the function's structure, and none of its counts.
  FunctionSum(const FunctionDescription &First, const ModuleContext &Module);

  /// False only for a damaged description that claims another's shape.
  bool fits(const FunctionDescription &Copy) const;
  void add(const FunctionDescription &Copy, const ModuleContext &Module);

  /// So far it has only its name, its position and its structure.
  const Function &function() const { return Sum; }
  const Evidence &evidence() const { return Found; }

  /// Gives up the function, with each file index replaced by NewFiles[index].
  /// The targets and counts of its calls are left to CallResolver.
  Function finish(llvm::ArrayRef<std::uint32_t> NewFiles) &&;

private:
  struct Piece {
    std::uint32_t Block = 0;
    std::uint32_t Size = 0;
    std::uint64_t Count = 0;
  };

  void addCount(std::uint64_t &Count, SolvedValue Value);
  std::uint64_t workOf(const Piece &P) const;
  void countBlocks();
  void takeSource(const SourceDescription &Source, const ModuleContext &Module);
  void countLines();
  void shareWorkAmongLines();

  Function Sum;
  Evidence Found;
  std::vector<Piece> Pieces;
  std::vector<LineDescription> Lines;
  std::vector<FunctionLine> Statements; ///< Several can be on one line.
};

} // namespace profcc

#endif
