// Estimates the work done under a call. A profile has no stacks, so each call
// of a function is taken to cost the same, and functions that call each other
// in a cycle are taken as one.

#ifndef PROFCC_READER_EXPORTS_INCLUSIVEWORK_H
#define PROFCC_READER_EXPORTS_INCLUSIVEWORK_H

#include "reader/model/Model.h"

namespace profcc {

class InclusiveWork {
public:
  explicit InclusiveWork(const Model &M);

  /// Of all the calls made at one site. It is 0 within a cycle, whose work goes
  /// to the calls that enter it.
  std::uint64_t ofCall(const Function &Caller, const Call &Site) const;

  /// The function's own work and that of its calls.
  std::uint64_t ofFunction(const Function &F) const;

private:
  /// A cycle, or a function that is in none.
  struct Group {
    std::uint64_t Work = 0;
    std::uint64_t Entries = 0; ///< From outside the group.
  };

  void addGroup(FunctionList Members);

  const Model &M;
  std::vector<Group> Groups;
  std::vector<std::uint32_t> GroupOf; ///< Indexed by FunctionId.
};

} // namespace profcc

#endif
