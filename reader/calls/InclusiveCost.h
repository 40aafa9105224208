// What a function costs together with all that it calls.
//
// A profile holds no stacks, so this is apportioned from the counts of calls:
// if `a` makes three of the four calls of `f`, it gets three quarters of the
// inclusive cost of `f`. A recursive call gets nothing, since its cost is part
// of the call that began the recursion. Nothing is lost or counted twice: the
// costs that come from outside add up to the cost of the whole profile.

#ifndef PROFCC_READER_CALLS_INCLUSIVECOST_H
#define PROFCC_READER_CALLS_INCLUSIVECOST_H

#include "reader/model/Measure.h"

namespace profcc {

/// What outputs say of these figures.
constexpr llvm::StringLiteral ApportionedNote =
    "Inclusive figures are apportioned from the counts of calls, not sampled "
    "from stacks: each call of a function is taken to cost the same.";

/// That note and, if it applies, one on calls whose targets are not known.
std::vector<Note> notesOnInclusiveCost(const Model &M);

/// Fails if all the functions record only whether they ran, and so have no
/// cost. Output names what was asked for, as in "a tree of calls".
llvm::Error checkHasCounts(FunctionList Functions, llvm::StringRef Output);

/// Refers to the model, which must outlive it.
class InclusiveCost {
public:
  /// With Measure::Work, "cost" means work throughout.
  InclusiveCost(const Model &M, Measure By);

  Measure measure() const { return By; }
  /// Its own cost and that of its calls.
  std::uint64_t ofFunction(const Function &F) const {
    return Functions[M.idOf(F)].Inclusive;
  }
  /// Of all the calls made at Site, which must be an element of Caller.Calls.
  std::uint64_t ofCall(const Function &Caller, const Call &Site) const {
    return Sites[indexOf(Caller, Site)];
  }
  /// The part of ofFunction(F) that goes to no caller: all of it for `main`.
  std::uint64_t fromOutside(const Function &F) const {
    return Functions[M.idOf(F)].FromOutside;
  }
  /// Whether the call closes a cycle, and so costs nothing.
  bool isRecursive(const Function &Caller, const Call &Site) const;

  /// All functions, each before those that it calls other than recursively.
  FunctionList topDown() const { return Order; }

private:
  struct FunctionFacts {
    std::size_t Rank = 0;      ///< Its index in Order.
    std::size_t FirstSite = 0; ///< Where its calls start in Sites.
    std::uint64_t Inclusive = 0;
    std::uint64_t FromOutside = 0;
  };

  std::size_t indexOf(const Function &Caller, const Call &Site) const;

  const Model &M;
  Measure By;
  std::vector<const Function *> Order;
  std::vector<FunctionFacts> Functions; ///< Indexed by FunctionId.
  std::vector<std::uint64_t> Sites;     ///< The cost of each call site.
};

/// Amount * Part / Whole, rounded down, with no overflow on the way.
inline std::uint64_t portion(std::uint64_t Amount, std::uint64_t Part,
                             std::uint64_t Whole) {
  return Whole ? static_cast<unsigned __int128>(Amount) * Part / Whole : 0;
}

} // namespace profcc

#endif
