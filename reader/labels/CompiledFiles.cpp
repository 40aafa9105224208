#include "reader/labels/CompiledFiles.h"

#include "reader/tasks/Parallel.h"

using namespace llvm;

namespace profcc {

Expected<CompiledFiles> CompiledFiles::find(const DividedProfile &Counts,
                                            ArrayRef<PathMapping> Mappings) {
  CompiledFiles Found{Counts, {}, {}};
  FileLocator Locator(Mappings);
  for (auto [Index, Image] : enumerate(Counts.Whole.Builds)) {
    Locator.lookNear(Image.Path);
    for (auto [Its, First] : zip_equal(Image.Modules, Counts.FirstWords[Index]))
      Found.Modules.push_back({Index, &Its, First, {}});
  }

  FileTable Table(&Locator);
  Error Failure = Error::success();
  inParallelThenInOrder(Found.Modules.size(), [&](std::size_t Index) {
    return [&, Index, Reader = Found.open(Found.Modules[Index])]() mutable {
      if (Failure)
        return consumeError(Reader.takeError());
      if (!Reader) {
        Failure = Reader.takeError();
        return;
      }
      ArrayRef<FileDescription> Described = Reader->module().Files;
      for (const FileDescription &File : Described)
        Found.Modules[Index].Files.push_back(
            Table.add(File, Described.front()));
    };
  });
  if (Failure)
    return Failure;
  std::vector<std::uint32_t> Indices = Table.finish(Found.M.Files);
  for (Module &Each : Found.Modules)
    for (std::uint32_t &File : Each.Files)
      File = Indices[File];
  return Found;
}

Expected<DescriptionReader> CompiledFiles::open(const Module &Wanted) const {
  const ModuleCounts &Its = *Wanted.Counts;
  Expected<DescriptionReader> Reader =
      DescriptionReader::open(Its.Payload, Its.Counters.size(), Its.Version);
  if (!Reader)
    return blame(Wanted, Reader.takeError());
  return Reader;
}

Error CompiledFiles::blame(const Module &Faulty, Error Cause) const {
  const Build &Image = Counts.Whole.Builds[Faulty.BuildIndex];
  return createStringError(Image.Profile + ": a module of " + Image.Path +
                           ": " + toString(std::move(Cause)));
}

} // namespace profcc
