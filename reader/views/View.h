// What every view is given, and how it picks the rows that it shows.

#ifndef PROFCC_READER_VIEWS_VIEW_H
#define PROFCC_READER_VIEWS_VIEW_H

#include "reader/coverage/CoverageOptions.h"
#include "reader/model/Filter.h"
#include "reader/model/Measure.h"
#include "reader/model/Model.h"
#include "reader/model/Qualifiers.h"
#include "reader/sources/SourceText.h"
#include "reader/text/Terminal.h"

#include <algorithm>
#include <optional>

namespace profcc {

/// Cost and Work both order by the view's measure. Naming one chooses it.
enum class SortKey {
  Cost,
  Work,
  Entries,
  Name,
  Count,
  Iterations,
  Trips,
  Balance
};

struct ViewOptions {
  static constexpr std::size_t DefaultRows = 20;

  bool Json = false;
  std::optional<std::size_t> Top; ///< 0 means all.
  SortKey Sort = SortKey::Cost;
  std::optional<Measure> By;
  Filter Keep;
  CoverageOptions Coverage;
  bool NeverRan = false; ///< List what never ran instead of what did.
  bool FoldTemplates = false;
  bool FoldInlined = false;
  std::uint64_t MinCount = 0;
  std::vector<PathMapping> Mappings;

  /// Unless Top says otherwise, a person gets a screenful and a script all.
  std::size_t rowLimit() const {
    std::size_t Rows = Top.value_or(Json ? 0 : DefaultRows);
    return Rows == 0 ? SIZE_MAX : Rows;
  }
  bool sortsByMeasure() const {
    return Sort == SortKey::Cost || Sort == SortKey::Work;
  }
  /// Whether code that ran this often belongs in a list.
  bool lists(std::uint64_t Count) const { return (Count == 0) == NeverRan; }
};

struct View {
  const Model &M;
  FunctionList Functions; ///< Those that the filters let through.
  const ViewOptions &Options;
  const Terminal &Out;

  /// What to rank by and show: cost, if the profile has it and the user did not
  /// ask for work.
  Measure measure() const {
    return Options.By.value_or(M.HasCosts ? Measure::Cost : Measure::Work);
  }
  /// What the measure leaves out. Unlike the model's notes, these do not mean
  /// that any count is inexact.
  std::vector<Note> notesOnMeasure() const;
};

/// Folds inlined code if the options say so. Fails if they ask for a cost that
/// the model does not have.
llvm::Error applyCostOptions(Model &M, const ViewOptions &Options);

/// The first rows of a list, and how long the whole list is.
template <typename Row> struct Ranking {
  std::vector<Row> Rows;
  std::size_t Total = 0;
};

/// Keeps the Limit rows whose keys come first, by default the greatest. Rows
/// that tie stay in order. Only what is kept is sorted.
template <typename Row, typename KeyOf, typename Order = std::greater<>>
Ranking<Row> rank(std::vector<Row> Rows, std::size_t Limit, KeyOf Key,
                  Order Before = {}) {
  std::vector<std::pair<decltype(Key(Rows.front())), std::size_t>> Keys;
  Keys.reserve(Rows.size());
  for (const Row &Each : Rows)
    Keys.emplace_back(Key(Each), Keys.size());
  auto End = Keys.begin() + std::min(Limit, Keys.size());
  std::partial_sort(Keys.begin(), End, Keys.end(),
                    [&](const auto &A, const auto &B) {
                      return A.first == B.first ? A.second < B.second
                                                : Before(A.first, B.first);
                    });
  Ranking<Row> Result{{}, Rows.size()};
  for (auto Kept = Keys.begin(); Kept != End; ++Kept)
    Result.Rows.push_back(std::move(Rows[Kept->second]));
  return Result;
}

} // namespace profcc

#endif
