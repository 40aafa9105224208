// Writes and reads the payload of a module, as docs/description.md specifies
// it.

#ifndef PROFCC_FORMAT_DESCRIPTION_ENCODING_H
#define PROFCC_FORMAT_DESCRIPTION_ENCODING_H

#include "format/description/Description.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"

namespace profcc {

/// Larger descriptions are neither written nor read.
constexpr std::uint64_t MaxDescriptionSize = std::uint64_t{1} << 30;

llvm::Expected<std::vector<std::uint8_t>>
encodeDescription(const ModuleDescription &Module,
                  llvm::ArrayRef<FunctionDescription> Functions);

/// The outer layer of a payload, which compresses it.
std::vector<std::uint8_t> packDescription(llvm::ArrayRef<std::uint8_t> Bytes);
llvm::Error unpackDescription(llvm::ArrayRef<std::uint8_t> Payload,
                              llvm::SmallVectorImpl<std::uint8_t> &Bytes);

/// A payload, unpacked. Every index that it hands out has been checked.
class DescriptionReader {
public:
  /// CounterCount and Version are those of the module's header.
  static llvm::Expected<DescriptionReader>
  open(llvm::ArrayRef<std::uint8_t> Payload, std::uint32_t CounterCount,
       unsigned Version = ModuleHeader::CurrentVersion);

  const ModuleDescription &module() const { return Module; }

  /// How much of a function to decode. Source is its pieces and its Source.
  enum class Extent { Nothing, Source, All };

  /// Decodes as much of each function as Wanted asks for, given its linkage
  /// name. The description that Visit sees is reused for the next one; its
  /// strings live as long as this reader.
  llvm::Error forEachFunction(
      llvm::function_ref<void(const FunctionDescription &)> Visit,
      llvm::function_ref<Extent(llvm::StringRef)> Wanted = nullptr) const;

private:
  DescriptionReader() = default;

  llvm::SmallVector<std::uint8_t, 0> Bytes;
  std::vector<llvm::StringRef> Strings;
  ModuleDescription Module;
  std::uint64_t FunctionsOffset = 0;
};

} // namespace profcc

#endif
