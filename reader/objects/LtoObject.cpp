#include "reader/objects/LtoObject.h"

#include "format/file/Module.h"
#include "reader/objects/Bitcode.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace profcc {
namespace {

/// The record is the fields of a ModuleHeader, and then the payload.
void appendRecord(const ConstantStruct &Record, std::string &Section) {
  for (const Value *Field : Record.operand_values()) {
    if (auto *Payload = dyn_cast<ConstantDataArray>(Field)) {
      Section += Payload->getRawDataValues();
      continue;
    }
    auto *Number = dyn_cast<ConstantInt>(Field);
    std::uint64_t Bits = Number ? Number->getLimitedValue() : 0;
    for (unsigned Width = Field->getType()->getScalarSizeInBits(); Width >= 8;
         Width -= 8, Bits >>= 8)
      Section += static_cast<char>(Bits);
  }
}

Error appendRecords(MemoryBufferRef Object, std::string &Section) {
  // ThinLTO may split an object into two modules.
  Expected<std::vector<BitcodeModule>> Parts = getBitcodeModuleList(Object);
  if (!Parts)
    return Parts.takeError();
  LLVMContext Context;
  for (BitcodeModule &Part : *Parts) {
    Expected<std::unique_ptr<Module>> Code = Part.getLazyModule(
        Context, /*ShouldLazyLoadMetadata=*/true, /*IsImporting=*/false);
    if (!Code)
      return Code.takeError();
    for (const GlobalVariable &Global : (*Code)->globals())
      if (Global.getSection() == PROFCC_MODULES_SECTION &&
          Global.hasInitializer())
        if (auto *Record = dyn_cast<ConstantStruct>(Global.getInitializer()))
          appendRecord(*Record, Section);
  }
  return Error::success();
}

} // namespace

Expected<std::string> readModulesSection(MemoryBufferRef Object) {
  std::string Section, Problem;
  if (!survives([&] { Problem = toString(appendRecords(Object, Section)); }))
    Problem = "it is damaged";
  if (!Problem.empty())
    return createStringError("unreadable bitcode: " + Problem);
  return Section;
}

} // namespace profcc
