#include "reader/profile/Merge.h"

#include "reader/profile/Contents.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace profcc {
namespace {

/// LLVM's writeToOutput treats a failed write as fatal.
Error writeByRename(const Contents &Sum, StringRef Output) {
  if (sys::fs::exists(Output) && !sys::fs::is_regular_file(Output))
    return createStringError("not a regular file");
  Expected<sys::fs::TempFile> Temporary =
      sys::fs::TempFile::create(Output + ".%%%%%%%%.tmp");
  if (!Temporary)
    return Temporary.takeError();
  raw_fd_ostream Out(Temporary->FD, /*shouldClose=*/false);
  Error E = writeContents(Sum, Out);
  Out.flush();
  E = joinErrors(std::move(E), errorCodeToError(Out.error()));
  Out.clear_error();
  if (E)
    return joinErrors(std::move(E), Temporary->discard());
  return Temporary->keep(Output);
}

} // namespace

Error mergeProfiles(ArrayRef<std::string> Inputs, StringRef Output,
                    const MergeOptions &Options) {
  Contents Catalog, Sum;
  if (Options.DropOldBuilds)
    for (const std::string &Input : Inputs)
      if (Error E = addFile(Input, Detail::Catalog, {}, Catalog))
        return E;
  BuildSet Dropped = findReplacedBuilds(Catalog);

  for (auto [Index, Input] : enumerate(Inputs)) {
    if (Error E = addFile(Input, Detail::Counts, Dropped, Sum))
      return E;
    if (Options.Progress)
      Options.Progress(Index + 1);
  }
  if (Error E = writeByRename(Sum, Output))
    return createStringError(Output + ": " + toString(std::move(E)));
  return Error::success();
}

} // namespace profcc
