// Recovers both texts of a patched file, and proves which one was compiled.

#ifndef PROFCC_READER_LABELS_REVISIONS_H
#define PROFCC_READER_LABELS_REVISIONS_H

#include "reader/coverage/Patch.h"
#include "reader/model/Model.h"

#include <set>

namespace profcc {

struct Revision {
  std::string Text;
  std::set<std::uint32_t> OwnLines; ///< Those that the other revision lacks.
};

struct RevisionPair {
  Revision Compiled, Other;
};

/// The file on disk may be from before the patch or after it, and so may the
/// profile. Returns each reading that fits the digest of the compiled text:
/// none if the patch does not belong to it, and more than one only if the patch
/// has no context to tell them apart.
std::vector<RevisionPair> findRevisions(const SourceFile &File,
                                        const PatchedFile &Patched);

} // namespace profcc

#endif
