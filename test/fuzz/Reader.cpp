// A libFuzzer target for the way from a file to the model.
//
// Hashes and compression would turn away nearly every random change to a
// description. So most mutations open the profile, change a description or its
// counters, and seal it again. Every input is thus a file that profread takes.

#include "format/description/Encoding.h"
#include "reader/coverage/DecisionCoverage.h"
#include "reader/load/Bodies.h"
#include "reader/load/Load.h"
#include "reader/model/Filter.h"
#include "reader/profile/Contents.h"

#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

#include <random>
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;
using namespace profcc;

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t *Data, std::size_t Size,
                                        std::size_t MaxSize);

namespace {

/// Returns the path of a file in memory that holds these bytes.
std::string saved(const void *Data, std::size_t Size) {
  static const int File = memfd_create("profile", 0);
  if (ftruncate(File, Size) < 0 || pwrite(File, Data, Size, 0) < 0)
    abort();
  return "/proc/self/fd/" + std::to_string(File);
}

std::string written(const Contents &Builds) {
  std::string Bytes;
  raw_string_ostream Out(Bytes);
  cantFail(writeContents(Builds, Out));
  return Bytes;
}

template <typename T> void mutateInPlace(std::vector<T> &Items) {
  if (std::size_t Size = Items.size() * sizeof(T))
    LLVMFuzzerMutate(reinterpret_cast<std::uint8_t *>(Items.data()), Size,
                     Size);
}

void mutateDescription(StoredModule &Module) {
  SmallVector<std::uint8_t, 0> Bytes;
  if (errorToBool(unpackDescription(Module.Payload, Bytes)) || Bytes.empty()) {
    mutateInPlace(Module.Payload);
  } else {
    std::size_t Size = Bytes.size();
    Bytes.resize(Size + 64);
    Bytes.resize(LLVMFuzzerMutate(Bytes.data(), Size, Bytes.size()));
    Module.Payload = packDescription(Bytes);
  }
}

/// Makes the hashes and the key fit the changed build.
void reseal(Contents &Builds, Contents::iterator Changed) {
  auto Node = Builds.extract(Changed);
  for (StoredModule &Module : Node.mapped().Modules) {
    Module.Header.PayloadSize = Module.Payload.size();
    Module.Header.Hash = xxh3_64bits(Module.Payload);
  }
  Node.key() = Node.mapped().key();
  Builds.insert(std::move(Node));
}

void mutateInside(Contents &Builds, std::minstd_rand &Random) {
  auto Chosen = std::next(Builds.begin(), Random() % Builds.size());
  StoredBuild &Build = Chosen->second;
  unsigned Way = Random() % 8;
  if (Way == 0 || Build.Modules.empty()) {
    for (auto &[Kind, Counts] : Build.Threads)
      mutateInPlace(Counts.Counters);
    return;
  }
  StoredModule &Module = Build.Modules[Random() % Build.Modules.size()];
  if (Way == 1)
    mutateInPlace(Module.Payload);
  else
    mutateDescription(Module);
  reseal(Builds, Chosen);
}

/// What merging writes must read back, and merge to the same bytes.
void checkMerging(const std::string &Path) {
  Contents First, Second;
  if (errorToBool(addFile(Path, Detail::Counts, {}, First)))
    return;
  std::string Bytes = written(First);
  if (Error E = addFile(saved(Bytes.data(), Bytes.size()), Detail::Counts, {},
                        Second))
    report_fatal_error(std::move(E));
  if (written(Second) != Bytes)
    report_fatal_error("merging a merged profile changed it");
}

} // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t *Data,
                                               std::size_t Size,
                                               std::size_t MaxSize,
                                               unsigned Seed) {
  std::minstd_rand Random(Seed);
  Contents Builds;
  if (Random() % 3 == 0 ||
      errorToBool(addFile(saved(Data, Size), Detail::Counts, {}, Builds)) ||
      Builds.empty())
    return LLVMFuzzerMutate(Data, Size, MaxSize);
  mutateInside(Builds, Random);
  std::string Bytes = written(Builds);
  return Bytes.copy(reinterpret_cast<char *>(Data), MaxSize);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *Data,
                                      std::size_t Size) {
  std::string Path = saved(Data, Size);
  Expected<Profile> Read = readProfiles(Path);
  if (auto M = expectedToOptional(Read ? loadModel(std::move(*Read))
                                       : Read.takeError())) {
    loadAllBodies(*M);
    for (const auto &OfFile : findDecisions(*M, selectFunctions(*M), {}).ByFile)
      for (const CoveredDecision &Decision : OfFile)
        Decision.needed();
  }
  checkMerging(Path);
  return 0;
}
