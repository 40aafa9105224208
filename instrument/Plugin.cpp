// Lets opt load the instrumenter:
//   opt -load-pass-plugin=insert-edge-profiling.so
//   -passes=insert-edge-profiling

#include "compat/PassPlugin.h"
#include "instrument/Pipeline.h"

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  static constexpr char Name[] = "insert-edge-profiling";
  return {LLVM_PLUGIN_API_VERSION, Name, PROFCC_VERSION,
          [](llvm::PassBuilder &Builder) {
            profcc::registerPassName(Builder, Name);
          }};
}
