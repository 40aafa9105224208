// The part of a description that says how functions can be reached other than
// by their own names: by an alias, or through a pointer.

#ifndef PROFCC_FORMAT_DESCRIPTION_LINKAGE_H
#define PROFCC_FORMAT_DESCRIPTION_LINKAGE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstdint>
#include <vector>

namespace profcc {

/// What a module does with a function's address, as a set of bits.
enum AddressUse : std::uint8_t {
  /// It is left for the system to call, with no counted function on the stack:
  /// a constructor of globals, a thread's start, a handler for `atexit`.
  Registered = 1,
  /// It is used in any other way.
  AddressTaken = 2,
  AnyAddressUse = Registered | AddressTaken
};

/// A hash of a function's type in the IR, where all pointers are alike.
using TypeHash = std::uint32_t;
constexpr TypeHash UnknownType = 0;

struct LinkageDescription {
  struct Defined {
    std::uint8_t Use = 0;
    TypeHash Type = UnknownType;
    /// The type of each of its calls that names no callee.
    llvm::SmallVector<TypeHash, 0> IndirectCalls;
  };
  struct Declared {
    llvm::StringRef Name;
    std::uint8_t Use = 0;
  };
  struct Alias {
    llvm::StringRef Name;
    std::uint32_t Function = 0; ///< An index into Functions.
  };

  std::vector<Defined> Functions; ///< One for each that has code.
  std::vector<Declared> Others;   ///< Only those whose address is used.
  std::vector<Alias> Aliases;     ///< Only those that other modules can use.
  /// It registers a function that it knows only by a pointer.
  bool RegistersUnknown = false;
};

std::vector<std::uint8_t> encodeLinkage(const LinkageDescription &Linkage);

/// The result's strings point into Part.
llvm::Expected<LinkageDescription>
decodeLinkage(llvm::ArrayRef<std::uint8_t> Part, std::size_t FunctionCount);

} // namespace profcc

#endif
