// Decides which functions have counts that are not exact, and says why.

#include "reader/load/Bodies.h"
#include "reader/load/Passes.h"
#include "reader/load/Values.h"
#include "reader/model/Loops.h"
#include "reader/names/Names.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace profcc {
namespace {

/// What is known against the counts of one function, as bits. The first are the
/// Doubts of Values.h.
enum Suspicion : std::uint16_t {
  CutShort = 1 << 3,
  Incomplete = 1 << 4,
  OmitsOperand = 1 << 5,
  NoSource = 1 << 6,
  InlinedOnly = 1 << 7,
  UncountedCopy = 1 << 8,
};

struct Reason {
  unsigned Bit;
  Qualifiers Marks;
  const char *Kind;
  const char *Text;
  std::uint8_t Effects = 0;
};

constexpr Reason Reasons[] = {
    {CutShort,
     {.Approximate = true},
     "approximate",
     "counts are approximate where a thread may have been cut off"},
    {Saturated,
     {.LowerBound = true},
     "saturated",
     "counts are lower bounds where they outgrew 64 bits"},
    {Incomplete,
     {.LowerBound = true},
     "incomplete",
     "counts are lower bounds where an edge could not be counted"},
    {OmitsOperand,
     {},
     "omitted-operand",
     "the last operand of && or || is no branch where it is a recursive tail "
     "call",
     Note::OnlyOfSource},
    {NoSource,
     {},
     "no-source",
     "lines and branches are the compiler's and not the source's where code "
     "was built from bitcode, with clang's own coverage or by profcc 0.1",
     Note::OnlyOfSource},
    {InlinedOnly,
     {.LowerBound = true},
     "inlined-only",
     "counts are lower bounds where only a library function's inlined copies "
     "are instrumented"},
    {UncountedCopy,
     {.LowerBound = true},
     "uncounted-copy",
     "counts are lower bounds where calls went to a copy that is not "
     "instrumented"},
};

using Suspicions = std::vector<std::uint16_t>; ///< By FunctionId.

/// Finds what the compiler said of the copies.
void addTraits(const Model &M, Suspicions &Found) {
  using Described = FunctionDescription;
  std::vector<FunctionId> UsedOutside;
  for (const LoadedModule &Module : M.Source->Modules) {
    for (const FunctionCopy &Copy : Module.Copies) {
      if (Copy.Traits & Described::Unused)
        continue;
      Found[Copy.Function] |=
          (Copy.Traits & Described::Incomplete ? Incomplete : 0) |
          (Copy.Traits & Described::OmitsOperand ? OmitsOperand : 0);
      if (Copy.Traits & Described::UsedOutside)
        UsedOutside.push_back(Copy.Function);
    }
  }
  if (UsedOutside.empty())
    return;

  auto SymbolOf = [&](FunctionId Id) {
    return SymbolTable::idOf(M.Functions[Id].Name);
  };
  BitVector IsDefined(M.Source->Symbols.size());
  for (const LoadedModule &Module : M.Source->Modules)
    for (const FunctionCopy &Copy : Module.Copies)
      if (!(Copy.Traits &
            (Described::Unused | Described::Borrowed | Described::Local)))
        IsDefined.set(SymbolOf(Copy.Function));
  for (FunctionId Id : UsedOutside)
    if (!IsDefined[SymbolOf(Id)])
      Found[Id] |= InlinedOnly;
}

/// A linker picks one of the functions of a name. If they were called more
/// often than entered, it picked one that does not count.
void addUncountedCopies(const Model &M, Suspicions &Found) {
  struct Symbol {
    std::uint64_t Entries = 0, Calls = 0;
  };
  std::vector<std::uint64_t> CallsOf(M.Functions.size());
  for (auto [F, Its] : zip_equal(M.Functions, Found))
    if (!F.RanOnly && !(Its & Negative))
      for (const Call &C : F.Calls)
        if (C.Target != NoFunction)
          CallsOf[C.Target] = SaturatingAdd(CallsOf[C.Target], C.Count);
  if (std::ranges::equal(M.Functions, CallsOf, std::greater_equal(),
                         &Function::Entries))
    return;

  std::vector<Symbol> Symbols(M.Source->Symbols.size());
  for (auto [F, Calls] : zip_equal(M.Functions, CallsOf)) {
    if (F.IsLocal)
      continue;
    Symbol &Sum = Symbols[SymbolTable::idOf(F.Name)];
    Sum.Entries =
        F.RanOnly ? UINT64_MAX : SaturatingAdd(Sum.Entries, F.Entries);
    Sum.Calls = SaturatingAdd(Sum.Calls, Calls);
  }
  for (auto [F, Its] : zip_equal(M.Functions, Found))
    if (const Symbol &Sum = Symbols[SymbolTable::idOf(F.Name)];
        !F.IsLocal && Sum.Calls > Sum.Entries && !(Its & InlinedOnly))
      Its |= UncountedCopy;
}

constexpr std::uint64_t LongLoop = 1000;

/// A loop that is cut short can lose no more iterations than it runs at a time.
bool hasLongLoop(const Function &F) {

  return any_of(findLoops(F), [](const Loop &L) {
    return L.Iterations / std::max<std::uint64_t>(L.Entries, 1) >= LongLoop;
  });
}

/// The profile does not say where a thread was stopped. That could have lost
/// many counts in a function with a long loop that counts in a register, and in
/// those that were inlined into such a loop.
void addLongDelays(const Model &M, Suspicions &Found) {
  std::vector<const Function *> Candidates;
  for (auto [F, Its] : zip_equal(M.Functions, Found))
    if (Its & Delayed && F.MostRuns >= LongLoop)
      Candidates.push_back(&F);
  forEachFile(M, Candidates, BodyParts::All,
              [&](std::uint32_t File, FunctionList Functions) {
                for (const Function *F : Functions)
                  if (F->Where.File == File && hasLongLoop(*F))
                    Found[M.idOf(*F)] |= CutShort;
              });

  std::erase_if(Candidates, [&](const Function *F) {
    return !(Found[M.idOf(*F)] & CutShort);
  });
  while (!Candidates.empty()) {
    const Function &Caller = *Candidates.back();
    Candidates.pop_back();
    for (const Call &C : Caller.Calls) {
      if (C.Count && C.Target != NoFunction && Found[C.Target] & Delayed &&
          !(Found[C.Target] & CutShort)) {
        Found[C.Target] |= CutShort;
        Candidates.push_back(&M.Functions[C.Target]);
      }
    }
  }
}

/// As in "a, b, c and 7 more", with the busiest first.
std::string nameAFew(std::vector<const Function *> Functions) {
  constexpr std::size_t Few = 3;
  std::ranges::partial_sort(
      Functions, Functions.begin() + std::min(Few, Functions.size()), {},
      [](const Function *F) { return std::pair(~F->Entries, F); });
  std::vector<std::string> Names;
  for (const Function *F : ArrayRef(Functions).take_front(Few))
    Names.push_back(briefName(F->Name));
  std::string Text = join(Names, ", ");
  if (Functions.size() > Few)
    Text += " and " + utostr(Functions.size() - Few) + " more";
  return Text;
}

} // namespace

void qualifyInexactCounts(Model &M, ArrayRef<std::uint8_t> Doubts) {
  Suspicions Found(Doubts.begin(), Doubts.end());
  addTraits(M, Found);
  addLongDelays(M, Found);
  // A thread may have stopped after it counted a call, and before the callee
  // counted its entry.
  if (!M.hasNote(Note::CutOff))
    addUncountedCopies(M, Found);

  // The profile has its own notes for these two. Neither says which counter or
  // flag is wrong.
  bool HasWrapped = M.hasNote(Note::Wrapped);
  bool LacksFlags = M.hasNote(Note::LacksFlags);
  for (auto [F, Its] : zip_equal(M.Functions, Found)) {
    F.Approximate = HasWrapped && !F.RanOnly && (F.ran() || Its & Negative);
    F.LowerBound = LacksFlags && F.RanOnly;
    if (Its & Negative && !HasWrapped)
      Its |= CutShort;
    if (F.Origin == FunctionOrigin::Unknown)
      Its |= NoSource;
  }

  for (const Reason &Each : Reasons) {
    std::vector<const Function *> Affected;
    for (auto [F, Its] : zip_equal(M.Functions, Found)) {
      if (Its & Each.Bit) {
        F |= Each.Marks;
        Affected.push_back(&F);
      }
    }
    if (!Affected.empty())
      M.Notes.push_back({Each.Kind,
                         Each.Text + (": " + nameAFew(std::move(Affected))),
                         Each.Effects});
  }
}

} // namespace profcc
