#include "reader/load/Bodies.h"

#include "reader/load/BodySum.h"
#include "reader/tasks/Parallel.h"
#include "reader/tasks/Progress.h"

#include <map>

using namespace llvm;

namespace profcc {
namespace {

/// See Bodies.h.
Function &changeable(const Function &F) { return const_cast<Function &>(F); }

/// Reads each module that has a copy of a wanted function once.
class BodyLoader {
public:
  BodyLoader(const Model &M, FunctionList Functions, BodyParts Parts);

  std::size_t moduleCount() const { return Modules.size(); }

  /// Returns the functions whose last copy this was, which now have bodies. Any
  /// thread may call it.
  std::vector<FunctionId> readModule(std::size_t Nth);

private:
  /// The first copy has the graph and the texts, and the others only add
  /// counts.
  bool isWanted(const FunctionCopy &Copy) const {
    return (Copy.IsFirst || Copy.Ran) && Copy.Function != NoFunction &&
           CopyCounts[Copy.Function] != 0;
  }
  bool addCopy(const FunctionCopy &Copy, BodySum &Read);

  /// A function of which some copies are still to come.
  struct Unfinished {
    std::uint32_t CopiesRead = 0;
    std::map<std::uint32_t, BodySum> Variants; ///< By FunctionCopy::FirstBlock.
  };

  const Model &M;
  BodyParts Parts;
  std::vector<std::uint32_t> CopyCounts; ///< By function: how many to read.
  std::vector<const LoadedModule *> Modules;
  std::mutex Lock;
  DenseMap<FunctionId, Unfinished> Waiting;
};

BodyLoader::BodyLoader(const Model &M, FunctionList Functions, BodyParts Parts)
    : M(M), Parts(Parts) {
  BitVector Lacking(M.Functions.size());
  for (const Function *F : Functions)
    Lacking[M.idOf(*F)] = !F->HasBody;
  if (Lacking.none())
    return;
  CopyCounts.resize(M.Functions.size());
  for (const LoadedModule &Module : M.Source->Modules) {
    for (const FunctionCopy &Copy : Module.Copies) {
      if (!(Copy.IsFirst || Copy.Ran) || Copy.Function == NoFunction ||
          !Lacking[Copy.Function])
        continue;
      ++CopyCounts[Copy.Function];
      if (Modules.empty() || Modules.back() != &Module)
        Modules.push_back(&Module);
    }
  }
}

/// Returns whether that completed the function.
bool BodyLoader::addCopy(const FunctionCopy &Copy, BodySum &Read) {
  Function &F = changeable(M.Functions[Copy.Function]);
  if (CopyCounts[Copy.Function] == 1) {
    BodySum::finish(M, F, Read, Parts);
    return true;
  }

  BodySum Mine = std::exchange(Read, {});
  std::unique_lock Held(Lock);
  Unfinished &Sums = Waiting[Copy.Function];
  auto [Known, IsNew] = Sums.Variants.try_emplace(Copy.FirstBlock);
  if (IsNew || Copy.IsFirst)
    std::swap(Known->second, Mine);
  Known->second.add(Mine);
  if (++Sums.CopiesRead < CopyCounts[Copy.Function])
    return false;
  std::vector<BodySum> Variants;
  for (auto &[FirstBlock, Sum] : Sums.Variants)
    Variants.push_back(std::move(Sum));
  Waiting.erase(Copy.Function);
  Held.unlock();
  BodySum::finish(M, F, Variants, Parts);
  return true;
}

std::vector<FunctionId> BodyLoader::readModule(std::size_t Nth) {
  // Nothing here can fail, as loading has checked the description.
  const LoadedModule &Module = *Modules[Nth];
  SolvedModule Solved = cantFail(SolvedModule::open(Module));

  std::vector<std::vector<std::pair<SourceLine, double>>> Charges(
      Module.Copies.size());
  if (Parts == BodyParts::All && M.HasCosts)
    cantFail(Solved.readCosts(
        copiesWithCode(Module), M.Source->Options.FoldInlined,
        [&](CodeLocation At, double Instructions) {
          if (isWanted(Module.Copies[At.Function]))
            Charges[At.Function].emplace_back(Module.inModel(At.Where),
                                              Instructions);
        },
        nullptr));

  // Each text is hashed once, however often the module names it.
  DenseMap<const char *, StringRef> Kept;
  auto Keep = [&](StringRef Text) {
    if (Text.empty())
      return StringRef();
    auto [Entry, IsNew] = Kept.try_emplace(Text.data());
    if (IsNew)
      Entry->second = M.Source->keep(Text);
    return Entry->second;
  };

  std::vector<FunctionId> Finished;
  BodySum Read;
  std::size_t Next = 0;
  cantFail(Solved.Reader.forEachFunction(
      [&](const FunctionDescription &Described) {
        const FunctionCopy &Copy = Module.Copies[Next - 1];
        Read.read(Described, Solved, Parts, Keep);
        Read.Charges = std::move(Charges[Next - 1]);
        if (addCopy(Copy, Read))
          Finished.push_back(Copy.Function);
      },
      [&](StringRef) {
        using enum DescriptionReader::Extent;
        const FunctionCopy &Copy = Module.Copies[Next++];
        if (!isWanted(Copy))
          return Nothing;
        return Parts == BodyParts::All || Copy.NeedsGraph ? All : Source;
      }));
  return Finished;
}

/// Visits a file once all its functions have bodies, and frees a body once all
/// its files have been visited.
class FileSchedule {
public:
  FileSchedule(const Model &M, FunctionList Functions);

  void noteLoaded(ArrayRef<FunctionId> Functions);
  /// Returns false if no file is ready.
  bool visitNext(function_ref<void(std::uint32_t, FunctionList)> Visit);
  std::size_t readyCount() const { return Ready.size(); }

private:
  template <typename Visitor>
  void forFilesOf(const Function &F, Visitor Visit) const;

  const Model &M;
  std::vector<std::vector<const Function *>> ByFile;
  std::vector<std::uint32_t> Lacking; ///< By file: the bodies still to come.
  /// By function: the visits still to come, or 0 if its body is to stay.
  std::vector<std::uint32_t> VisitsLeft;
  std::vector<std::uint32_t> Ready;
  std::mutex Lock;
};

template <typename Visitor>
void FileSchedule::forFilesOf(const Function &F, Visitor Visit) const {
  std::uint32_t Last = F.Where.File;
  Visit(Last);
  for (const auto &Each : std::ranges::equal_range(M.Visits, M.idOf(F), {},
                                                   &profcc::Visit::Visitor))
    if (std::exchange(Last, Each.File) != Each.File)
      Visit(Each.File);
}

FileSchedule::FileSchedule(const Model &M, FunctionList Functions)
    : M(M), ByFile(M.Files.size()), Lacking(M.Files.size()),
      VisitsLeft(M.Functions.size()) {
  for (const Function *F : Functions)
    forFilesOf(*F, [&](std::uint32_t File) {
      ByFile[File].push_back(F);
      Lacking[File] += !F->HasBody;
      VisitsLeft[M.idOf(*F)] += !F->HasBody;
    });
  for (auto [File, Its] : enumerate(ByFile))
    if (!Its.empty() && Lacking[File] == 0)
      Ready.push_back(File);
}

void FileSchedule::noteLoaded(ArrayRef<FunctionId> Functions) {
  std::lock_guard Held(Lock);
  for (FunctionId Id : Functions)
    forFilesOf(M.Functions[Id], [&](std::uint32_t File) {
      if (--Lacking[File] == 0)
        Ready.push_back(File);
    });
}

bool FileSchedule::visitNext(
    function_ref<void(std::uint32_t, FunctionList)> Visit) {
  std::unique_lock Held(Lock);
  if (Ready.empty())
    return false;
  std::uint32_t File = Ready.back();
  Ready.pop_back();
  Held.unlock();
  std::vector<const Function *> Functions = std::move(ByFile[File]);
  Visit(File, Functions);

  Held.lock();
  std::erase_if(Functions, [&](const Function *F) {
    std::uint32_t &Left = VisitsLeft[M.idOf(*F)];
    return Left == 0 || --Left != 0;
  });
  Held.unlock();
  for (const Function *F : Functions) {
    Body Freed = std::move(static_cast<Body &>(changeable(*F)));
    changeable(*F).HasBody = false;
  }
  return true;
}

} // namespace

void loadBodies(const Model &M, FunctionList Functions) {
  BodyLoader Loader(M, Functions, BodyParts::All);
  Progress Shown("Reading functions", Loader.moduleCount());
  inParallel(Loader.moduleCount(), [&](std::size_t Nth) {
    Loader.readModule(Nth);
    Shown.step();
  });
}

void loadAllBodies(const Model &M) {
  loadBodies(M, to_vector<0>(make_pointer_range(M.Functions)));
}

void forEachFile(const Model &M, FunctionList Functions, BodyParts Parts,
                 function_ref<void(std::uint32_t, FunctionList)> Visit) {
  if (Functions.empty())
    return;
  BodyLoader Loader(M, Functions, Parts);
  FileSchedule Files(M, Functions);
  Progress Shown("Reading source files", Loader.moduleCount());
  std::atomic<std::size_t> ModulesLeft = Loader.moduleCount();
  inParallel(Loader.moduleCount(), [&](std::size_t Nth) {
    Files.noteLoaded(Loader.readModule(Nth));
    // The last module completes many headers, which all threads share below.
    for (--ModulesLeft; ModulesLeft != 0 && Files.visitNext(Visit);)
      ;
    Shown.step();
  });
  inParallel(Files.readyCount(), [&](std::size_t) { Files.visitNext(Visit); });
}

} // namespace profcc
