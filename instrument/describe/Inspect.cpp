#include "instrument/describe/Inspect.h"

#include "format/file/Module.h"
#include "instrument/describe/Describe.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace profcc {

std::uint64_t shapeOf(Function &F) {
  return Describer(*F.getParent()).describe(F).Shape;
}

std::optional<std::uint64_t> descriptionHashOf(const Module &M) {
  for (const GlobalVariable &Global : M.globals()) {
    if (Global.getSection() != PROFCC_MODULES_SECTION ||
        !Global.hasInitializer())
      continue;
    // The hash ends the header, and the payload follows it.
    auto *Record = dyn_cast<ConstantStruct>(Global.getInitializer());
    if (Record && Record->getNumOperands() > 1)
      if (auto *Hash = dyn_cast<ConstantInt>(
              Record->getOperand(Record->getNumOperands() - 2)))
        return Hash->getZExtValue();
  }
  return std::nullopt;
}

} // namespace profcc
