// Lets opt load the instrumenter:
//   opt -load-pass-plugin=insert-edge-profiling.so
//   -passes=insert-edge-profiling
// A single stage runs with -passes=profcc-place and the like. The driver has
// lld load it too, for link-time optimisation.

#include "compat/PassPlugin.h"
#include "instrument/pipeline/Pipeline.h"

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  static constexpr char Name[] = "insert-edge-profiling";
  return {LLVM_PLUGIN_API_VERSION, Name, PROFCC_VERSION,
          [](llvm::PassBuilder &Builder) {
            profcc::registerPassNames(Builder, Name);
            profcc::registerLinkTimePasses(Builder);
          }};
}
