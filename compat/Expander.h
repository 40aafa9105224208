// What turns scalar evolutions into code, in each supported version of LLVM.

#ifndef PROFCC_COMPAT_EXPANDER_H
#define PROFCC_COMPAT_EXPANDER_H

#include "llvm/Config/llvm-config.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

namespace profcc::compat {

inline llvm::SCEVExpander makeExpander(llvm::ScalarEvolution &Evolution) {
#if LLVM_VERSION_MAJOR >= 22
  return llvm::SCEVExpander(Evolution, "profcc", /*PreserveLCSSA=*/false);
#else
  return llvm::SCEVExpander(Evolution, Evolution.getDataLayout(), "profcc",
                            /*PreserveLCSSA=*/false);
#endif
}

} // namespace profcc::compat

#endif
