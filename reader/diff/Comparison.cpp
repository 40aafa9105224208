#include "reader/diff/Comparison.h"

#include "reader/diff/LinePairing.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Path.h"

#include <map>

using namespace llvm;

namespace profcc {
namespace {

template <typename Code>
void add(Change::Side &Sum, std::uint64_t Count, const Code &Part,
         Qualifiers Qualified) {
  Sum.Present = true;
  Sum.Qualified |= Qualified;
  Sum.Count = SaturatingAdd(Sum.Count, Count);
  addAmounts(Sum, Part);
}

/// The functions of one name in one file: usually one on each side, but more
/// where a source was compiled with different macros.
struct Pairing {
  std::vector<const Function *> Old;
  std::vector<const Function *> New;

  void absorb(Pairing &Other) {
    append_range(Old, std::exchange(Other.Old, {}));
    append_range(New, std::exchange(Other.New, {}));
  }
};

std::vector<Pairing> pairFunctions(const ComparedProfile &Old,
                                   const ComparedProfile &New) {
  std::map<StringRef, std::map<std::string, Pairing>> ByNameAndFile;
  auto PairingOf = [&](const ComparedProfile &V,
                       const Function *F) -> Pairing & {
    return ByNameAndFile[F->Name][V.M.fileOf(*F).Path];
  };
  for (const Function *F : Old.Functions)
    PairingOf(Old, F).Old.push_back(F);
  for (const Function *F : New.Functions)
    PairingOf(New, F).New.push_back(F);

  std::vector<Pairing> Result;
  for (auto &[Name, ByFile] : ByNameAndFile) {
    // Static functions of one name are told apart by the name of their file.
    bool OneEach = ByFile.size() == 2;
    std::map<StringRef, std::vector<Pairing>> Unpaired;
    for (auto &[File, Found] : ByFile) {
      if (!Found.Old.empty() && !Found.New.empty())
        Result.push_back(std::move(Found));
      else
        Unpaired[OneEach ? "" : StringRef(File).rsplit('/').second].push_back(
            std::move(Found));
    }
    for (auto &[File, Rest] : Unpaired) {
      if (Rest.size() == 2 && Rest[0].Old.empty() != Rest[1].Old.empty()) {
        Rest[0].absorb(Rest[1]);
        Rest.pop_back();
      }
      std::ranges::move(Rest, std::back_inserter(Result));
    }
  }
  return Result;
}

/// Pairs a removed function with a new one if they have the same Trait, and no
/// other removed or new function in a file of that name has it.
template <typename TraitOf>
void pairRenamed(std::vector<Pairing> &Pairs, const Model &Old,
                 const Model &New, TraitOf Trait) {
  using Key =
      std::pair<StringRef, std::invoke_result_t<TraitOf, const Function &>>;
  std::map<Key, std::vector<Pairing *>> Alike;
  for (Pairing &Pair : Pairs) {
    if (!Pair.Old.empty() && !Pair.New.empty())
      continue;
    const Function &F = *(Pair.Old.empty() ? Pair.New : Pair.Old).front();
    const std::string &Path = (Pair.Old.empty() ? New : Old).fileOf(F).Path;
    if (F.Entries != 0)
      Alike[{sys::path::filename(Path), Trait(F)}].push_back(&Pair);
  }
  for (auto &[Common, Found] : Alike)
    if (Found.size() == 2 && Found[0]->Old.empty() != Found[1]->Old.empty())
      Found[0]->absorb(*Found[1]);
  std::erase_if(Pairs, [](Pairing &Pair) {
    return Pair.Old.empty() && Pair.New.empty();
  });
}

class Comparer {
public:
  Comparer(const Model &Old, const Model &New, Measure By)
      : Old(Old), New(New), By(By) {}

  void compareFunction(const Pairing &Pair) {
    Change Row;
    for (const Function *F : Pair.Old) {
      count(Row.Old, Result.Total.Old, *F);
      locate(Row, Old, *F, F->Where);
      Row.OldLine = F->Where.Line;
    }
    for (const Function *F : Pair.New) {
      count(Row.New, Result.Total.New, *F);
      locate(Row, New, *F, F->Where);
    }
    if (countDiffers(Row) || Row.Old.Present != Row.New.Present ||
        Row.renamed() ||
        (!Row.ranOnly() && amountOf(Row.Old, By) != amountOf(Row.New, By)))
      Result.Functions.push_back(Row);
    for (const auto &[Before, After] : zip_longest(Pair.Old, Pair.New))
      compareLines(Before.value_or(&Missing), After.value_or(&Missing));
  }

  Comparison finish() {
    for (const auto &[Where, Row] : Lines)
      if (countDiffers(Row))
        Result.Lines.push_back(Row);
    return std::move(Result);
  }

private:
  static void count(Change::Side &Row, Change::Side &Total, const Function &F) {
    add(Row, F.Entries, F, Qualifiers::of(F));
    Row.Code = &F;
    add(Total, F.Entries, F, Qualifiers::of(F));
  }

  static void locate(Change &Row, const Model &M, const Function &F,
                     SourceLine Where) {
    Row.Name = F.Name;
    Row.File = M.Files[Where.File].Path;
    Row.Line = Where.Line;
  }

  static bool countDiffers(const Change &Row) {
    if (Row.ranOnly())
      return (Row.Old.Count == 0) != (Row.New.Count == 0);
    return Row.Old.Count != Row.New.Count;
  }

  /// The instances of a template share the row of a line.
  Change &rowOf(const Model &M, const Function &F, SourceLine Where) {
    auto [Found, IsNew] = Lines.try_emplace({&M == &Old, Where});
    if (IsNew)
      locate(Found->second, M, F, Where);
    return Found->second;
  }

  static void addOldLine(Change &Row, const Function &F,
                         const FunctionLine &Line) {
    add(Row.Old, Line.Count, Line, Qualifiers::of(F));
    Row.OldLine = Line.Where.Line;
  }

  void compareLines(const Function *Before, const Function *After) {
    if (Before->Forwards || After->Forwards)
      return;
    Partners Partner = pairLines(traitsOfLines(*Before), traitsOfLines(*After));
    std::vector<bool> Paired(Before->Lines.size());
    for (const auto &[Line, Index] : zip(After->Lines, Partner)) {
      Change &Row = rowOf(New, *After, Line.Where);
      add(Row.New, Line.Count, Line, Qualifiers::of(*After));
      if (Index) {
        addOldLine(Row, *Before, Before->Lines[*Index]);
        Paired[*Index] = true;
      }
    }
    for (const auto &[Index, Line] : enumerate(Before->Lines))
      if (!Paired[Index])
        addOldLine(rowOf(Old, *Before, Line.Where), *Before, Line);
  }

  const Model &Old;
  const Model &New;
  Measure By;
  const Function Missing{};
  /// By whether the line was removed, and its location in the build that has
  /// it.
  std::map<std::pair<bool, SourceLine>, Change> Lines;
  Comparison Result;
};

} // namespace

Comparison compare(const ComparedProfile &Old, const ComparedProfile &New,
                   Measure By) {
  std::vector<Pairing> Pairs = pairFunctions(Old, New);
  pairRenamed(Pairs, Old.M, New.M, [](const Function &F) {
    return std::tuple(F.Entries, F.Blocks.size(), F.Edges.size(),
                      F.Calls.size(), F.Work);
  });
  pairRenamed(Pairs, Old.M, New.M, [](const Function &F) {
    return std::pair(F.Entries, F.Where.Line);
  });
  Comparer Both(Old.M, New.M, By);
  for (const Pairing &Pair : Pairs)
    Both.compareFunction(Pair);
  return Both.finish();
}

} // namespace profcc
