#include "reader/profile/CountsEncoding.h"

#include "format/description/Bytes.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace profcc {
namespace {

void writeCuts(ByteWriter &Out, const Cuts &Cut) {
  Out.number(SaturatingAdd(Cut.Running, Cut.Copied));
  Out.number(Cut.AtStart);
  Out.number(Cut.LastReset);
  Out.number(2 * Cut.MissingRuns + Cut.LacksFlags);
}

Cuts readCuts(ByteReader &In) {
  Cuts Cut;
  Cut.Copied = In.word("a number of processes");
  Cut.AtStart = In.word("a number of processes");
  Cut.LastReset = In.word("the time of a reset");
  std::uint64_t Lacking = In.word("what is lacking");
  Cut.LacksFlags = Lacking % 2;
  Cut.MissingRuns = Lacking / 2;
  return Cut;
}

/// What fits neither in a bank nor in the record of a kind of thread.
void writeRest(ByteWriter &Out, const StoredCounts &Counts) {
  Out.number(SaturatingAdd(Counts.Who.Running, Counts.Who.Copied));
  Out.number(Counts.Who.Names.size());
  for (const std::string &Name : Counts.Who.Names)
    Out.sized(arrayRefFromStringRef(Name));
  Out.number(Counts.Keyed.size());
  for (auto [Key, Count] : Counts.Keyed) {
    Out.number(Key.first);
    Out.number(Key.second);
    Out.number(Count);
  }
}

StoredCounts readRest(ByteReader &In, const StoredBuild &Build) {
  StoredCounts Counts;
  Counts.Who.Copied = In.word("a number of threads");
  for (auto Left = In.length(1, "the number of names"); Left; --Left)
    Counts.Who.addName(toStringRef(In.sized("a name")));
  for (auto Left = In.length(3, "the number of keys"); Left; --Left) {
    std::uint32_t Module = In.below(Build.Modules.size(), "a module");
    std::uint64_t Key = In.word("a key");
    Counts.Keyed[{Module, Key}] = In.word("a count");
  }
  return Counts;
}

/// Most counters are zero. Each other one is written after the number of zeros
/// in front of it.
template <typename T>
void writeSparse(ByteWriter &Out, const std::vector<T> &Counters) {
  Out.number(Counters.size() - count(Counters, T{0}));
  std::uint64_t Zeros = 0;
  for (T Count : Counters) {
    if (Count == 0) {
      ++Zeros;
      continue;
    }
    Out.number(std::exchange(Zeros, 0));
    Out.number(Count);
  }
}

/// Returns Size counters, or none if all are zero.
template <typename T>
std::vector<T> readSparse(ByteReader &In, std::uint64_t Size) {
  std::uint64_t Left = In.length(2, "the number of counters");
  std::vector<T> Counters(Left ? Size : 0);
  for (std::uint64_t At = 0; Left; --Left) {
    At += In.below(Size - At, "a run of zeros");
    if (In.failed())
      break;
    Counters[At++] = In.word("a count");
  }
  return Counters;
}

std::vector<std::uint8_t> encodeEarlier(const StoredBuild &Build) {
  ByteWriter Out;
  writeCuts(Out, Build.Cut);
  Out.number(Build.Cut.HasUnseenOwner);
  Out.number(Build.Totals.Lost);
  Out.number(RisingTallies.size());
  for (auto Field : RisingTallies)
    Out.number(Build.Totals.*Field);
  Out.number(Build.Executions.size());
  for (const auto &[Arguments, Known] : Build.Executions) {
    Out.sized(arrayRefFromStringRef(Arguments));
    Out.number(Known.Runs);
  }
  writeSparse(Out, Build.Flags);
  Out.number(Build.Threads.size());
  for (const auto &[Kind, Counts] : Build.Threads) {
    Out.number(Kind);
    writeRest(Out, Counts);
    Out.number(Counts.Who.Count);
    writeSparse(Out, Counts.Counters);
  }
  Out.number(Build.Shares.size());
  for (const auto &[Name, Share] : Build.Shares) {
    Out.number(static_cast<std::uint64_t>(Name.first));
    Out.sized(arrayRefFromStringRef(Name.second));
    Out.sized(arrayRefFromStringRef(Share.Counts));
  }
  return std::move(Out.Bytes);
}

StoredBuild decodeEarlier(ByteReader &In, const StoredBuild &Later) {
  StoredBuild Build;
  Build.Cut = readCuts(In);
  Build.Cut.HasUnseenOwner = In.below(2, "whether an owner was unseen");
  Build.Totals.Lost = In.word("a tally");
  for (std::uint64_t Index : seq(In.length(1, "the number of tallies")))
    if (std::uint64_t Tally = In.word("a tally"); Index < RisingTallies.size())
      Build.Totals.*RisingTallies[Index] = Tally;
  for (auto Left = In.length(2, "the number of executions"); Left; --Left) {
    std::string Arguments = toStringRef(In.sized("the arguments")).str();
    Build.Executions[Arguments].Runs = In.word("a number of runs");
  }
  Build.Flags = readSparse<std::uint8_t>(In, Later.Flags.size());
  for (auto Left = In.length(3, "the number of kinds"); Left; --Left) {
    std::uint64_t Kind = In.word("a kind of thread");
    if (!Later.Threads.contains(Kind) || Build.Threads.contains(Kind)) {
      In.fail("it names a kind of thread twice, or one that the build lacks");
      break;
    }
    StoredCounts &Counts = Build.Threads[Kind] = readRest(In, Later);
    Counts.Who.Count = In.word("a number of threads");
    Counts.Counters =
        readSparse<std::uint64_t>(In, Later.Threads.at(Kind).Counters.size());
  }
  // A baseline in a file of version 1 ends here.
  for (auto Left = In.Rest.empty() ? 0 : In.length(3, "the number of shares");
       Left; --Left) {
    layout::ShareKind Kind{In.word("a kind of share")};
    std::string Name = toStringRef(In.sized("a name")).str();
    Build.Shares[{Kind, Name}].Counts = toStringRef(In.sized("a share"));
  }
  return Build;
}

} // namespace

std::vector<std::uint8_t> encodeSupplement(const StoredBuild &Build) {
  auto WithRest = make_filter_range(Build.Threads, [](const auto &Each) {
    const StoredThreads &Who = Each.second.Who;
    return !Each.second.Keyed.empty() || Who.Running || Who.Copied ||
           Who.Names.size() > 1;
  });
  ByteWriter Out;
  writeCuts(Out, Build.Cut);
  Out.number(range_size(WithRest));
  for (const auto &[Kind, Counts] : WithRest) {
    Out.number(Kind);
    writeRest(Out, Counts);
  }
  if (all_of(Out.Bytes, [](std::uint8_t Byte) { return Byte == 0; }))
    return {};
  return std::move(Out.Bytes);
}

Error addSupplement(ArrayRef<std::uint8_t> Bytes, StoredBuild &Build) {
  ByteReader In(Bytes);
  Build.Cut.add(readCuts(In));
  for (auto Left = In.length(2, "the number of kinds"); Left; --Left) {
    auto Known = Build.Threads.find(In.word("a kind of thread"));
    if (Known == Build.Threads.end()) {
      In.fail("it names a kind of thread that the build lacks");
      break;
    }
    Known->second.add(readRest(In, Build));
  }
  return In.error();
}

std::vector<std::uint8_t> encodeBaseline(const Contents &Builds) {
  ByteWriter Out;
  Out.number(Builds.size());
  for (const auto &[Key, Build] : Builds) {
    Out.number(Key);
    Out.sized(encodeEarlier(Build));
  }
  return std::move(Out.Bytes);
}

Expected<Contents> decodeBaseline(ArrayRef<std::uint8_t> Bytes,
                                  const Contents &Later) {
  Contents Earlier;
  ByteReader In(Bytes);
  for (auto Left = In.length(2, "the number of builds"); Left; --Left) {
    auto Known = Later.find(In.word("the key of a build"));
    ByteReader Build(In.sized("a build"));
    if (Known == Later.end() || Earlier.contains(Known->first))
      continue;
    Earlier[Known->first] = decodeEarlier(Build, Known->second);
    if (Build.failed())
      return Build.error();
  }
  if (In.failed())
    return In.error();
  return Earlier;
}

} // namespace profcc
