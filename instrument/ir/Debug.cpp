#include "instrument/ir/Debug.h"

#include "llvm/Support/CommandLine.h"

using namespace llvm;

namespace profcc {
namespace {

cl::opt<bool> Debugging("profcc-debug", cl::Hidden,
                        cl::desc("Trace the decisions of profcc's stages"));

cl::opt<bool> Statistics("profcc-stats", cl::Hidden,
                         cl::desc("Print the statistics of profcc's stages"),
                         cl::callback([](const bool &) {
                           EnableStatistics(/*DoPrintOnExit=*/false);
                         }));

} // namespace

bool isDebugging() { return Debugging; }

void printStatistics() {
  if (!Statistics)
    return;
  PrintStatistics(dbgs());
  ResetStatistics();
}

} // namespace profcc
