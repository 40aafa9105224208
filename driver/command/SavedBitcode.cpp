#include "driver/command/SavedBitcode.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace profcc {

static Error link(ArrayRef<MemoryBufferRef> Parts, raw_ostream &Out) {
  LLVMContext Context;
  std::unique_ptr<Module> Whole;
  for (MemoryBufferRef Part : Parts) {
    Expected<std::unique_ptr<Module>> M = parseBitcodeFile(Part, Context);
    if (!M)
      return M.takeError();
    if (!Whole)
      Whole = std::move(*M);
    else if (Linker::linkModules(*Whole, std::move(*M)))
      return createStringError("cannot link the bitcode of " +
                               Part.getBufferIdentifier());
  }
  WriteBitcodeToFile(*Whole, Out);
  return Error::success();
}

void SavedBitcode::keep(StringRef Input, const Module &M) {
  std::string Bytes;
  raw_string_ostream Out(Bytes);
  WriteBitcodeToFile(M, Out);
  ByInput[Input] = std::move(Bytes);
}

Error SavedBitcode::writeBeside(StringRef Output,
                                ArrayRef<std::string> Inputs) const {
  std::vector<MemoryBufferRef> Parts;
  for (const std::string &Input : Inputs)
    if (auto Kept = ByInput.find(Input); Kept != ByInput.end())
      Parts.emplace_back(Kept->second, Input);
  if (Parts.empty() || !sys::fs::is_regular_file(Output))
    return Error::success();

  std::string Path = (Output + ".bc").str();
  for (const std::string &Input : Inputs)
    if (sys::fs::equivalent(Input, Path))
      return createStringError("--prof-save-bitcode would overwrite " + Input);
  return writeToOutput(Path,
                       [&](raw_ostream &Out) { return link(Parts, Out); });
}

} // namespace profcc
