// Says what the cost of some functions leaves out.

#ifndef PROFCC_READER_MODEL_COSTLIMITS_H
#define PROFCC_READER_MODEL_COSTLIMITS_H

#include "reader/model/Model.h"

#include <map>

namespace profcc {

/// Collects from any number of models, and does not refer to them afterwards.
class CostLimits {
public:
  void add(const Model &M, FunctionList Functions);

  /// What a reader of the costs should know: that they were estimated, and
  /// which calls have no price.
  std::vector<Note> notes() const;

private:
  bool IsEstimated = false;
  double Cost = 0;
  /// By the callee's brief name, which overloads share.
  std::map<std::string, std::uint64_t> UnpricedCalls;
};

/// The notes for the functions of one model.
std::vector<Note> notesOnCost(const Model &M, FunctionList Functions);

} // namespace profcc

#endif
