// Makes small profiles and functions by hand.

#ifndef PROFCC_TEST_UNIT_MODEL_SAMPLES_H
#define PROFCC_TEST_UNIT_MODEL_SAMPLES_H

#include "format/description/Encoding.h"
#include "reader/load/Bodies.h"
#include "reader/load/Load.h"

#include "llvm/Support/xxhash.h"

namespace profcc::test {

/// A module whose functions have one block, and a counter for each piece.
class SampleModule {
public:
  explicit SampleModule(std::string Path = "/src/a.c", unsigned Width = 8)
      : Width(Width) {
    Module.Files.push_back({std::move(Path)});
  }

  /// Starts a function on line 1, with a piece on line 2.
  SampleModule &function(llvm::StringRef Name, std::uint64_t Entries,
                         std::uint32_t Traits = 0) {
    FunctionDescription &F = Functions.emplace_back();
    F.Name = Name;
    F.Where = {0, 1};
    F.Traits = Traits;
    F.Blocks.push_back({"entry", {0, 2}, {0, 2}});
    return piece(2, Entries);
  }

  /// Adds a piece of ten instructions.
  SampleModule &piece(std::uint32_t Line, std::uint64_t Count) {
    FunctionDescription &F = Functions.back();
    F.Lines.push_back({static_cast<std::uint32_t>(F.Pieces.size()), {0, Line}});
    F.Pieces.push_back({10, valueOfCounter(Module.CounterCount++)});
    Counters.push_back(Count);
    return *this;
  }

  /// Adds a piece on line 3 that ends with a call.
  SampleModule &call(llvm::StringRef Callee, std::uint64_t Count) {
    FunctionDescription &F = Functions.back();
    F.Calls.push_back(
        {static_cast<std::uint32_t>(F.Pieces.size()), {0, 3}, Callee});
    return piece(3, Count);
  }

  operator ModuleCounts() const {
    auto Payload = llvm::cantFail(encodeDescription(Module, Functions));
    return {llvm::xxh3_64bits(Payload), Width, Payload, Counters};
  }

  ModuleDescription Module;
  std::vector<FunctionDescription> Functions;
  std::vector<std::uint64_t> Counters;
  unsigned Width;
};

inline Profile profileOf(std::vector<ModuleCounts> Modules) {
  Profile Sample;
  Sample.Builds.push_back({1, "/bin/prog", "prog.out", std::move(Modules)});
  return Sample;
}

inline Model solved(Profile Counts) {
  Model M = llvm::cantFail(loadModel(std::move(Counts)));
  loadAllBodies(M);
  return M;
}

inline Model modelOf(std::vector<ModuleCounts> Modules) {
  return solved(profileOf(std::move(Modules)));
}

/// The first of that name, which must be there.
inline const Function &named(const Model &M, llvm::StringRef Name) {
  auto Found = std::ranges::find(M.Functions, Name, &Function::Name);
  return M.Functions.at(Found - M.Functions.begin());
}

/// A function whose blocks do one unit of work each time that they are entered.
inline Function graphOf(std::vector<llvm::StringRef> Names,
                        std::vector<Edge> Edges) {
  Function F;
  for (llvm::StringRef Name : Names)
    F.Blocks.push_back({{}, Name, {}, {}});
  F.Blocks[0].Count = F.Blocks[0].Work = 1;
  for (const Edge &E : Edges)
    F.Blocks[E.To].Work = F.Blocks[E.To].Count += E.Count;
  F.Edges.assign(Edges.begin(), Edges.end());
  return F;
}

inline Edge edge(std::uint32_t From, std::uint32_t To, std::uint64_t Count,
                 EdgeKind Kind = EdgeKind::Jump) {
  return {From, To, Kind, "", Count};
}

} // namespace profcc::test

#endif
