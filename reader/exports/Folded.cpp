// A line for each stack, as in "main;parse;next 1200": its functions from the
// outermost on, and the cost of the last one alone.

#include "reader/exports/Exports.h"
#include "reader/exports/FrameNames.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace profcc {

void writeFolded(raw_ostream &OS, const Model &M, FunctionList Functions,
                 const ExportOptions &Options) {
  CallTree Tree = buildCallTree(M, Options.Inclusive, Functions);
  FrameNames Names(M, Tree);
  forEachStack(Tree, [&](ArrayRef<Frame> Stack) {
    if (!Stack.back().Own)
      return;
    // The format cannot quote a semicolon.
    auto WriteName = [&](const Frame &F) {
      interleave(split(Names.of(F), ';'), OS, ",");
    };
    interleave(Stack, OS, WriteName, ";");
    OS << ' ' << Stack.back().Own << '\n';
  });
}

} // namespace profcc
