#include "instrument/cost/Expansions.h"

#include "llvm/IR/Function.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace profcc {

Expansions expansionsIn(const Function &F) {
  if (Triple(F.getParent()->getTargetTriple()).isAArch64())
    return {256, 512, 64, 64, /*Rounds=*/true, /*Fuses=*/true};
  StringRef Features = F.getFnAttribute("target-features").getValueAsString();
  // AVX moves 32 bytes at a time, where SSE moves 16.
  unsigned Width = Features.contains("+avx") ? 32 : 16;
  return {8 * Width,
          16 * Width,
          16,
          2 * Width,
          Features.contains("+sse4.1"),
          Features.contains("+fma")};
}

} // namespace profcc
