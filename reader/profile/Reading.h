// Reads a profile file that is already open. Most callers want addFile, in
// Contents.h.

#ifndef PROFCC_READER_PROFILE_READING_H
#define PROFCC_READER_PROFILE_READING_H

#include "reader/profile/Contents.h"
#include "reader/profile/InputFile.h"

namespace profcc {

/// All that the file holds now, whatever resets there have been. Of two such
/// readings, the earlier can always be subtracted from the later.
llvm::Expected<Contents> readSinceCreation(InputFile &File,
                                           llvm::StringRef Path);

/// Puts "Path: " in front of an error's message.
llvm::Error withPath(llvm::StringRef Path, llvm::Error Result);

} // namespace profcc

#endif
