// Writes a profile of any number of functions, far sooner than a compiler could
// build them. Each has ten blocks, a loop, three conditions and two calls, with
// the statements and costs that the compiler would describe.
//
// With labels, it stands for a suite of tests. Each runs the first 200
// functions, as tests share their set-up, and eight runs of 100 that depend on
// the test.

#include "format/description/Costs.h"
#include "format/description/Encoding.h"
#include "reader/profile/Contents.h"

#include "llvm/Support/FormatAdapters.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace profcc;

namespace {

constexpr std::uint32_t FunctionsPerModule = 500, LinesPerFunction = 14;
constexpr std::uint32_t CountersPerFunction = 4;

std::string nameOf(std::uint64_t Index) {
  return formatv("_ZN7project6detail6WidgetIiE16function{0}Em",
                 fmt_align(Index, AlignStyle::Right, 8, '0'));
}

/// Of a text that fits the lines, so that a patch can be placed in it.
std::array<std::uint8_t, 16> digestOfSource(std::uint32_t Functions) {
  MD5 Text;
  for (std::uint32_t Line = 0; Line < Functions * LinesPerFunction; ++Line) {
    std::uint32_t Nth = Line % LinesPerFunction;
    Text.update(Nth == 0                      ? "void f() {\n"
                : Nth == LinesPerFunction - 1 ? "}\n"
                                              : "g();\n");
  }
  return Text.final();
}

class ModuleMaker {
public:
  ModuleMaker(std::uint64_t First, std::uint64_t Total,
              std::vector<std::uint64_t> &Counters);

  std::vector<std::uint8_t> payload() const {
    return cantFail(encodeDescription(Module, Functions));
  }
  std::uint32_t counterCount() const { return Module.CounterCount; }

private:
  ValueId sum(ArrayRef<Term> Terms) {
    Module.Sums.add(Terms);
    return Module.valueCount() - 1;
  }
  void addFunction(StringRef Name, StringRef Callee);

  BumpPtrAllocator Memory;
  StringSaver Strings{Memory};
  ModuleDescription Module;
  std::vector<FunctionDescription> Functions;
  CostDescription Costs;
};

ModuleMaker::ModuleMaker(std::uint64_t First, std::uint64_t Total,
                         std::vector<std::uint64_t> &Counters) {
  std::uint32_t Count =
      std::min<std::uint64_t>(FunctionsPerModule, Total - First);
  Module.Files.push_back(
      {formatv("/src/project/part{0}.cpp", First), digestOfSource(Count)});
  Module.CounterCount = Count * CountersPerFunction;
  for (std::uint64_t Index = First; Index < First + Count; ++Index) {
    addFunction(Strings.save(nameOf(Index)),
                Strings.save(nameOf((Index + 7919) % Total)));
    std::uint64_t Trips = 1000 + Index * 7919 % 100003;
    Counters.insert(Counters.end(),
                    {1000 + Index % 977, Trips, Trips / 3, Index % 500});
  }
  Module.Parts[PartKind::Costs] = encodeCosts(Costs);
}

void ModuleMaker::addFunction(StringRef Name, StringRef Callee) {
  ValueId Entries = valueOfCounter(Functions.size() * CountersPerFunction);
  ValueId Trips = Entries + 1, Then = Entries + 2, Rare = Entries + 3;
  ValueId Tests = sum({{Entries}, {Trips}});
  ValueId Else = sum({{Trips}, {Then, true}});
  ValueId Usual = sum({{Entries}, {Rare, true}});

  std::uint32_t Line = 1 + Functions.size() * LinesPerFunction;
  FunctionDescription &F = Functions.emplace_back();
  F.Name = Name;
  F.Where = {0, Line};
  auto Piece = [&](ValueId Count) {
    F.Lines.push_back(
        {static_cast<std::uint32_t>(F.Pieces.size()), {0, ++Line}});
    F.Pieces.push_back({5, Count});
    F.Source.Statements.push_back({{0, Line}, Count});
    CodeLocation Here{static_cast<std::uint32_t>(Functions.size() - 1),
                      {0, Line}};
    Costs.Stretches.push_back(
        {{{Count}}, {{{Here, Here}, 3 * InstructionShare::One}}});
  };
  auto Block = [&](StringRef Label, ValueId Count, bool Calls = false) {
    std::uint32_t FirstPiece = F.Pieces.size();
    F.Blocks.push_back({Label, {0, Line + 1}, {0, Line + 1}, 3, FirstPiece});
    Piece(Count);
    if (Calls) {
      F.Calls.push_back({FirstPiece, {0, Line}, Callee});
      Piece(Count);
    }
  };
  Block("entry", Entries);
  Block("for.cond", Tests);
  Block("for.body", Trips);
  Block("if.then", Then);
  Block("if.else", Else);
  Block("for.inc", Trips);
  Block("for.end", Entries);
  Block("if.then7", Rare, /*Calls=*/true);
  Block("if.end", Rare, /*Calls=*/true);
  Block("return", Entries);

  using enum EdgeKind;
  F.Edges = {{0, 1, Jump, "", Entries},  {1, 2, True, "", Trips},
             {1, 6, False, "", Entries}, {2, 3, True, "", Then},
             {2, 4, False, "", Else},    {3, 5, Jump, "", Then},
             {4, 5, Jump, "", Else},     {5, 1, Jump, "", Trips},
             {6, 7, True, "", Rare},     {6, 9, False, "", Usual},
             {7, 8, Jump, "", Rare},     {8, 9, Jump, "", Rare}};

  F.Source.Origin = FunctionOrigin::Written;
  F.Source.Column = 1;
  auto Condition = [&](std::uint32_t In, StringRef Text, ValueId Holds,
                       ValueId Fails) {
    F.Source.Branches.push_back({.Position = {F.Blocks[In].End, 7},
                                 .Block = In,
                                 .Text = Text,
                                 .Arms = {{"true", Holds}, {"false", Fails}}});
  };
  Condition(1, "i < n", Trips, Entries);
  Condition(2, "i % 3", Then, Else);
  Condition(6, "n == 7", Rare, Usual);
  F.Source.Loops = {{{F.Blocks[1].End, 3}, 1, 2, Entries, Trips}};
}

StoredBuild makeBuild(std::uint64_t Functions) {
  StoredBuild Build;
  std::vector<std::uint64_t> &Counters = Build.Threads[0].Counters;
  Build.Images["/bin/large"] = 1;
  Build.Executions[std::string("large") + '\0'] = {1, 1};
  for (std::uint64_t First = 0; First < Functions;
       First += FunctionsPerModule) {
    std::uint64_t Offset = Counters.size() * sizeof(std::uint64_t);
    ModuleMaker Module(First, Functions, Counters);
    std::vector<std::uint8_t> Payload = Module.payload();
    ModuleHeader Header{ModuleHeader::ExpectedMagic,
                        ModuleHeader::CurrentVersion,
                        sizeof(std::uint64_t),
                        Module.counterCount(),
                        static_cast<std::uint32_t>(Payload.size()),
                        0,
                        xxh3_64bits(Payload)};
    Build.Modules.push_back({Header, Offset, std::move(Payload)});
  }
  Build.Record.CountersSize = Counters.size() * sizeof(std::uint64_t);
  return Build;
}

/// Makes the build's counts the sum of those of so many labels.
void addLabels(StoredBuild &Build, std::uint64_t Labels) {
  constexpr std::uint64_t Common = 200, Runs = 8, RunLength = 100;
  std::vector<std::uint64_t> &Counters = Build.Threads[0].Counters;
  const std::vector<std::uint64_t> OfEach =
      std::exchange(Counters, std::vector<std::uint64_t>(Counters.size()));
  const std::uint64_t Functions = OfEach.size() / CountersPerFunction;
  for (std::uint64_t Label = 0; Label < Labels; ++Label) {
    std::set<std::uint64_t> Touched;
    for (std::uint64_t Nth = 0; Nth < Common; ++Nth)
      Touched.insert(Nth % Functions);
    for (std::uint64_t Run = Label * Runs; Run < (Label + 1) * Runs; ++Run)
      for (std::uint64_t Nth = 0; Nth < RunLength; ++Nth)
        Touched.insert((Run * 7919 + Nth) % Functions);
    layout::ShareWriter Share(
        Build
            .Shares[{layout::ShareKind::Label, formatv("Suite.Test{0}", Label)}]
            .Counts);
    for (std::uint64_t Function : Touched) {
      for (std::uint64_t Nth = 0; Nth < CountersPerFunction; ++Nth) {
        std::uint64_t Counter = Function * CountersPerFunction + Nth;
        Share.add(Counter, OfEach[Counter]);
        Counters[Counter] += OfEach[Counter];
      }
    }
  }
}

} // namespace

int main(int Count, char **Arguments) {
  std::uint64_t Functions = 0, Labels = 0;
  if (Count < 2 || Count > 3 ||
      StringRef(Arguments[1]).getAsInteger(10, Functions) ||
      (Count == 3 &&
       (StringRef(Arguments[2]).getAsInteger(10, Labels) || !Functions))) {
    errs() << "usage: large-profile FUNCTIONS [LABELS] > PROFILE\n";
    return 2;
  }
  StoredBuild Build = makeBuild(Functions);
  if (Labels)
    addLabels(Build, Labels);
  layout::BuildHasher Key(Build.Record);
  for (const StoredModule &Module : Build.Modules)
    Key.add(Module.Header, Module.Offset);
  Contents Builds;
  Builds[Key.value()] = std::move(Build);
  ExitOnError("large-profile: ")(writeContents(Builds, outs()));
}
