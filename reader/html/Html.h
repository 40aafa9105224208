// Writes the model as static pages that work from a folder, with no server.

#ifndef PROFCC_READER_HTML_HTML_H
#define PROFCC_READER_HTML_HTML_H

#include "reader/model/Model.h"
#include "reader/model/SourceText.h"

namespace profcc {

/// Creates Folder if need be, and writes index.html and the files that it uses.
/// A source that is missing or has changed is no error: its page says so, and
/// Warn gets one line for each of the two kinds.
llvm::Error writeHtml(llvm::StringRef Folder, const Model &M,
                      FunctionList Functions,
                      llvm::ArrayRef<PathMapping> Mappings,
                      llvm::function_ref<void(llvm::StringRef)> Warn);

} // namespace profcc

#endif
