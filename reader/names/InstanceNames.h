// Short names that tell the instances of one template apart.

#ifndef PROFCC_READER_NAMES_INSTANCENAMES_H
#define PROFCC_READER_NAMES_INSTANCENAMES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace profcc {

/// A name for each function, which spells out only the brackets in which it
/// differs from another: "put<vector<int, allocator<>>>", "put<vector<char,
/// allocator<>>>" and "put<map<>>". Parameters show if nothing else differs.
std::vector<std::string>
tellApart(llvm::ArrayRef<llvm::StringRef> LinkageNames);

} // namespace profcc

#endif
