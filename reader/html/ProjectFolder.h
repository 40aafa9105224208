// The pages give paths relative to the project, so that they are short, and so
// that a search for the project's name does not find every file.

#ifndef PROFCC_READER_HTML_PROJECTFOLDER_H
#define PROFCC_READER_HTML_PROJECTFOLDER_H

#include "reader/model/Model.h"

namespace profcc::html {

/// The deepest folder that holds all the files but the system's, with a closing
/// slash. Where that would be "/", as with generated files in /tmp, the files
/// under the top folder that has most of them decide. Empty if there are none.
std::string findProjectFolder(const Model &M);

} // namespace profcc::html

#endif
