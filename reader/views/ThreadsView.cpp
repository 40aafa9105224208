#include "reader/views/ThreadsView.h"

#include "reader/model/CostLimits.h"
#include "reader/names/Names.h"
#include "reader/names/Patterns.h"
#include "reader/views/Document.h"
#include "reader/views/Lookup.h"
#include "reader/views/Page.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace profcc {
namespace {

const char *nameOf(ThreadGroup::RoleKind Role) {
  constexpr std::array Names{"main", "child", "started", "unknown"};
  return Names.at(Role);
}

/// The word that stands for a group in the table, and that --thread takes.
std::string labelOf(const ThreadGroup &Group) {
  return Group.Start.empty() ? nameOf(Group.Role) : displayName(Group.Start);
}

std::vector<std::string> spellingsOf(const ThreadGroup &Group) {
  std::vector<std::string> All = Group.Names;
  All.emplace_back(nameOf(Group.Role));
  if (Group.Start.empty())
    return All;
  All.push_back(Group.Start);
  for (const std::string &Name :
       {displayName(Group.Start), qualifiedName(Group.Start)})
    for (StringRef Tail : withFewerScopes(Name))
      All.push_back(Tail.str());
  return All;
}

Expected<std::vector<bool>> matchThreads(ArrayRef<ThreadGroup> Groups,
                                         ArrayRef<std::string> Patterns) {
  std::vector<bool> Chosen(Groups.size());
  for (const std::string &Pattern : Patterns) {
    std::optional<GlobPattern> Glob = expectedToOptional(parseGlob(Pattern));
    std::vector<std::string> Known;
    bool Matches = false;
    for (auto [Index, Group] : enumerate(Groups)) {
      for (const std::string &Spelling : spellingsOf(Group)) {
        if (Spelling == Pattern || (Glob && Glob->match(Spelling)))
          Chosen[Index] = Matches = true;
        Known.push_back(Spelling);
      }
    }
    if (Matches)
      continue;
    std::string Near = suggest(Pattern, Known);
    return createStringError(
        "no thread matches '" + Pattern + "'" +
        (Near.empty() ? "; 'profread threads' lists them" : Near));
  }
  return Chosen;
}

struct ThreadRow {
  ThreadGroup Group;
  Amounts Did; ///< In the functions that the filters let through.
  Qualifiers Qualified;
  std::string Busiest; ///< A linkage name, or empty if nothing ran.
};

/// The rows, and what all their models have in common.
struct Summary {
  std::vector<ThreadRow> Rows;
  bool HasCosts = false;
  Measure By = Measure::Work;
  double Whole = 0; ///< Of all rows, whatever the filters hide.
  CostLimits Limits;

  void add(const ThreadGroup &Group, const View &V);
};

void Summary::add(const ThreadGroup &Group, const View &V) {
  HasCosts = V.M.HasCosts;
  By = V.measure();
  Whole += totalOf(V.M, By);
  if (By == Measure::Cost)
    Limits.add(V.M, V.Functions);
  ThreadRow Row{Group, {}, {}, ""};
  std::uint64_t Most = 0;
  for (const Function *F : V.Functions) {
    if (!F->ran())
      continue;
    addAmounts(Row.Did, *F);
    Row.Qualified |= Qualifiers::of(*F);
    if (amountOf(*F, By) > Most) {
      Most = amountOf(*F, By);
      Row.Busiest = F->Name;
    }
  }
  // In a window, most kinds that the file has ever seen may be long gone.
  if (Group.Threads != 0 || Row.Did.Work != 0)
    Rows.push_back(std::move(Row));
}

void writeThreads(const Summary &All, const Ranking<ThreadRow> &List,
                  ArrayRef<Note> Notes, const Terminal &Out) {
  Document Json(Out, Notes);
  if (All.By == Measure::Cost)
    Json.notes("cost_notes", All.Limits.notes());
  Json.list("threads", List, [&](const ThreadRow &Row) {
    const ThreadGroup &Group = Row.Group;
    Json.attribute("role", nameOf(Group.Role));
    Json.text("start", Group.Start);
    Json.text("display", labelOf(Group));
    Json.attributeArray("names", [&] {
      for (const std::string &Name : Group.Names)
        Json.value(jsonString(Name));
    });
    Json.attribute("threads", Group.Threads);
    Json.attribute("running", Group.Running);
    Json.qualifiers(Row.Qualified);
    Json.attribute("work", Row.Did.Work);
    if (All.HasCosts) {
      Json.attribute("instructions", Row.Did.Instructions);
      Json.attribute("cost", Row.Did.Cost);
    }
    Json.ratio(nameOf(All.By) + "_share",
               static_cast<double>(amountOf(Row.Did, All.By)), All.Whole);
    Json.text("busiest", Row.Busiest);
  });
}

void printThreads(const Summary &All, const Ranking<ThreadRow> &List,
                  ArrayRef<Note> Notes, const Terminal &Out) {
  Page Text(Out);
  Table Rows({{titleOf(All.By), Column::Number},
              {shareTitleOf(All.By), Column::Number},
              {"Threads", Column::Number},
              {"Running", Column::Number},
              {"Started as", Column::Name},
              {"Names", Column::Text},
              {"Busiest function", Column::Name}});
  auto IfAny = [](std::uint64_t N) { return N != 0 ? utostr(N) : ""; };
  for (const ThreadRow &Row : List.Rows) {
    std::uint64_t Amount = amountOf(Row.Did, All.By);
    Rows.add({Text.amount(Amount, Row.Qualified), shareIfAny(Amount, All.Whole),
              IfAny(Row.Group.Threads), IfAny(Row.Group.Running),
              labelOf(Row.Group), join(Row.Group.Names, ", "),
              displayName(Row.Busiest)});
  }
  Text.print(Rows, List);
  Text.sayWhatMeasureLacks(All.Limits.notes());
  Text.finish(Notes);
}

} // namespace

void chooseThreads(ReadOptions &Options, std::vector<std::string> Patterns) {
  if (Patterns.empty())
    return;
  Options.ChooseThreads = [Patterns = std::move(Patterns)](auto Groups) {
    return matchThreads(Groups, Patterns);
  };
}

Error showThreads(ArrayRef<std::string> Paths, const ReadOptions &Reading,
                  Solver Solve, const ViewOptions &Options,
                  const Terminal &Out) {
  Summary All;
  auto Visit = [&](const ThreadGroup &Group, const Profile &Counts) -> Error {
    Expected<Model> M = Solve(Counts);
    if (!M)
      return M.takeError();
    All.add(Group, {*M, selectFunctions(*M, Options.Keep), Options, Out});
    return Error::success();
  };
  Expected<std::vector<Note>> Notes =
      readProfilesByThread(Paths, Reading, Visit);
  if (!Notes)
    return Notes.takeError();
  Ranking<ThreadRow> List =
      rank(std::move(All.Rows), Options.rowLimit(),
           [&](const ThreadRow &Row) { return amountOf(Row.Did, All.By); });
  (Options.Json ? writeThreads : printThreads)(All, List, *Notes, Out);
  return Error::success();
}

} // namespace profcc
