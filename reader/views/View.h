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

/// Amount orders by the view's measure. After --sort, that is any measure's
/// name.
enum class SortKey { Amount, Entries, Name, Count, Iterations, Trips, Balance };

struct ViewOptions {
  static constexpr std::size_t DefaultRows = 20;

  bool Json = false;
  std::optional<std::size_t> Top; ///< 0 means all.
  SortKey Sort = SortKey::Amount;
  std::optional<Measure> By;
  Filter Keep;
  CoverageOptions Coverage;
  bool NeverRan = false; ///< List what never ran instead of what did.
  bool FoldTemplates = false;

  std::uint64_t MinCount = 0;

  /// Unless Top says otherwise, a person gets a screenful and a script all.
  std::size_t rowLimit() const {
    std::size_t Rows = Top.value_or(Json ? 0 : DefaultRows);
    return Rows == 0 ? SIZE_MAX : Rows;
  }
  bool sortsByMeasure() const { return Sort == SortKey::Amount; }
  /// Whether code that ran this often belongs in a list.
  bool lists(std::uint64_t Count) const { return (Count == 0) == NeverRan; }
};

struct View {
  const Model &M;
  FunctionList Functions; ///< Those that the filters let through.
  const ViewOptions &Options;
  const Terminal &Out;

  /// What to rank by and show: what the user asked for, or else the default.
  Measure measure() const {
    return Options.By.value_or(
        llvm::find_if(AllMeasures, [&](const MeasureInfo &Each) {
          return M.has(Each.Id);
        })->Id);
  }

  /// What the measure leaves out. Unlike the model's notes, these do not mean
  /// that any count is inexact.
  std::vector<Note> notesOnMeasure() const;
};

/// The first rows of a list, and how long the whole list is.
template <typename Row> struct Ranking {
  std::vector<Row> Rows;
  std::size_t Total = 0;
};

/// Keeps, of the rows that it is given, the Limit whose keys come first: by
/// default the greatest. Rows that tie stay in order.
template <typename Row, typename Key, typename Order = std::greater<>>
class Ranker {
public:
  explicit Ranker(std::size_t Limit) : Limit(Limit) {}

  void add(Key Its, Row Item) {
    ++Total;
    if (Last && !Order()(Its, *Last))
      return;
    Kept.push_back({std::move(Its), Total, std::move(Item)});
    if (Kept.size() / 2 > Limit)
      cut();
  }

  Ranking<Row> finish() {
    cut();
    Ranking<Row> Result{{}, Total};
    for (Entry &Each : Kept)
      Result.Rows.push_back(std::move(Each.Item));
    return Result;
  }

private:
  struct Entry {
    Key Its;
    std::size_t Nth;
    Row Item;
  };

  void cut() {
    std::sort(Kept.begin(), Kept.end(), [](const Entry &A, const Entry &B) {
      return A.Its == B.Its ? A.Nth < B.Nth : Order()(A.Its, B.Its);
    });
    if (Kept.size() > Limit) {
      Last = Kept[Limit].Its;
      Kept.erase(Kept.begin() + Limit, Kept.end());
    }
  }

  std::size_t Limit, Total = 0;
  std::vector<Entry> Kept;
  std::optional<Key> Last; ///< A row must come before this to have a chance.
};

template <typename Row, typename KeyOf, typename Order = std::greater<>>
Ranking<Row> rank(std::vector<Row> Rows, std::size_t Limit, KeyOf Key,
                  Order = {}) {
  Ranker<Row, decltype(Key(Rows.front())), Order> Best(Limit);
  for (Row &Each : Rows) {
    auto Its = Key(Each);
    Best.add(std::move(Its), std::move(Each));
  }
  return Best.finish();
}

} // namespace profcc

#endif
