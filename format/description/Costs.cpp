// docs/cost.md specifies this encoding.

#include "format/description/Costs.h"

#include "format/description/Bytes.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace profcc {
namespace {

constexpr std::uint64_t WeightLimit = 1ULL << 40;

/// Each location and value is stored as its distance from the one before.
struct Previous {
  CodeLocation Written, Holder;
  ValueId Value = ZeroValue;
};

class Encoder {
public:
  std::vector<std::uint8_t> encode(const CostDescription &Costs) {
    Out.number(Costs.IsEstimate);
    Out.number(Costs.Stretches.size());
    for (const Stretch &Each : Costs.Stretches)
      stretch(Each);

    MapVector<StringRef, std::size_t> Callees;
    for (const OutgoingCall &Call : Costs.Calls)
      Callees.insert({Call.Callee, Callees.size()});
    Out.number(Callees.size());
    for (const auto &[Name, Index] : Callees)
      Out.sized(arrayRefFromStringRef(Name));
    Out.number(Costs.Calls.size());
    for (const OutgoingCall &Call : Costs.Calls) {
      origin(Call.From);
      Out.number(Callees[Call.Callee]);
      Out.step(Call.Count, Last.Value);
      Out.number(static_cast<unsigned>(Call.Kind));
      Out.number(Call.Size);
    }
    return std::move(Out.Bytes);
  }

private:
  void location(CodeLocation At, CodeLocation &Before) {
    Out.step(At.Function, Before.Function);
    Out.step(At.Where.File, Before.Where.File);
    Out.step(At.Where.Line, Before.Where.Line);
  }

  void origin(const Origin &From) {
    location(From.Holder, Last.Holder);
    Out.number(From.Written != From.Holder);
    if (From.Written != From.Holder)
      location(From.Written, Last.Written);
  }

  void stretch(const Stretch &Code) {
    Out.number(Code.Executions.size());
    for (auto [Value, Weight] : Code.Executions) {
      Out.step(Value, Last.Value);
      Out.number(std::abs(Weight) * 2 + (Weight < 0));
    }
    Out.number(Code.Shares.size());
    for (const InstructionShare &Share : Code.Shares) {
      origin(Share.From);
      Out.number(Share.Quarters);
    }
  }

  ByteWriter Out;
  Previous Last;
};

class Decoder {
public:
  Decoder(ArrayRef<std::uint8_t> Part, const ModuleDescription &Module,
          std::size_t FunctionCount)
      : In(Part), Module(Module), FunctionCount(FunctionCount) {}

  Expected<CostDescription> decode(function_ref<void(const Stretch &)> Visit) {
    CostDescription Costs;
    Costs.IsEstimate = In.below(2, "the kind of costs") != 0;
    Stretch Each;
    for (auto Left = In.length(2, "the number of stretches"); Left; --Left) {
      stretch(Each);
      if (In.failed())
        break;
      if (Visit)
        Visit(Each);
      else
        Costs.Stretches.push_back(Each);
    }

    std::vector<StringRef> Callees(In.length(1, "the number of callees"));
    for (StringRef &Name : Callees)
      Name = toStringRef(In.sized("a callee's name"));
    Costs.Calls.resize(In.length(8, "the number of calls"));
    for (OutgoingCall &Call : Costs.Calls)
      call(Call, Callees);
    if (Error Failure = In.error("costs: "))
      return Failure;
    return Costs;
  }

private:
  ValueId value() {
    return In.step(Last.Value, Module.valueCount(), "a value");
  }

  CodeLocation location(CodeLocation &At) {
    In.step(At.Function, FunctionCount, "a function");
    In.step(At.Where.File, Module.Files.size(), "a file");
    In.step(At.Where.Line, 1ULL << 32, "a line");
    return At;
  }

  Origin origin() {
    CodeLocation Holder = location(Last.Holder);
    bool IsInlined = In.below(2, "whether code is inlined") != 0;
    return {IsInlined ? location(Last.Written) : Holder, Holder};
  }

  void stretch(Stretch &Code) {
    Code.Executions.resize(In.length(2, "the number of weighted values"));
    for (auto &[Value, Weight] : Code.Executions) {
      Value = value();
      auto Stored =
          static_cast<std::int64_t>(In.below(WeightLimit, "a weight"));
      Weight = Stored % 2 != 0 ? -(Stored / 2) : Stored / 2;
    }
    Code.Shares.resize(In.length(5, "the number of lines"));
    for (InstructionShare &Share : Code.Shares)
      Share = {origin(), In.number("a number of instructions")};
  }

  void call(OutgoingCall &Call, ArrayRef<StringRef> Callees) {
    Call.From = origin();
    std::size_t Callee = In.below(Callees.size(), "a callee");
    Call.Callee = In.failed() ? "" : Callees[Callee];
    Call.Count = value();
    Call.Kind = static_cast<SizeKind>(
        In.below(static_cast<unsigned>(SizeKind::Last) + 1, "a kind of size"));
    Call.Size = In.below(Call.Kind == SizeKind::Summed ? Module.valueCount()
                                                       : UINT64_MAX,
                         "a size");
  }

  ByteReader In;
  const ModuleDescription &Module;
  std::size_t FunctionCount;
  Previous Last;
};

} // namespace

std::vector<std::uint8_t> encodeCosts(const CostDescription &Costs) {
  return Encoder().encode(Costs);
}

Expected<CostDescription>
decodeCosts(ArrayRef<std::uint8_t> Part, const ModuleDescription &Module,
            std::size_t FunctionCount,
            function_ref<void(const Stretch &)> Visit) {
  return Decoder(Part, Module, FunctionCount).decode(Visit);
}

} // namespace profcc
