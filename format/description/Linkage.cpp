// docs/calls.md specifies this encoding.

#include "format/description/Linkage.h"

#include "format/description/Bytes.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace profcc {

std::vector<std::uint8_t> encodeLinkage(const LinkageDescription &Linkage) {
  ByteWriter Out;
  for (const auto &[Use, Type, IndirectCalls] : Linkage.Functions) {
    Out.number(Use);
    Out.number(Type);
    Out.number(IndirectCalls.size());
    for (TypeHash Called : IndirectCalls)
      Out.number(Called);
  }
  Out.number(Linkage.Others.size());
  for (auto [Name, Use] : Linkage.Others) {
    Out.sized(arrayRefFromStringRef(Name));
    Out.number(Use);
  }
  Out.number(Linkage.Aliases.size());
  for (auto [Name, Function] : Linkage.Aliases) {
    Out.sized(arrayRefFromStringRef(Name));
    Out.number(Function);
  }
  Out.number(Linkage.RegistersUnknown);
  return std::move(Out.Bytes);
}

Expected<LinkageDescription> decodeLinkage(ArrayRef<std::uint8_t> Part,
                                           std::size_t FunctionCount) {
  ByteReader In(Part);
  LinkageDescription Linkage;
  Linkage.Functions.resize(FunctionCount);
  for (auto &[Use, Type, IndirectCalls] : Linkage.Functions) {
    Use = In.below(AnyAddressUse + 1, "the use of an address");
    Type = In.number("a type");
    IndirectCalls.resize(In.length(1, "the number of indirect calls"));
    for (TypeHash &Called : IndirectCalls)
      Called = In.number("a type");
  }
  Linkage.Others.resize(In.length(2, "the number of declared functions"));
  for (auto &[Name, Use] : Linkage.Others) {
    Name = toStringRef(In.sized("a function's name"));
    Use = In.below(AnyAddressUse + 1, "the use of an address");
  }
  Linkage.Aliases.resize(In.length(2, "the number of aliases"));
  for (auto &[Name, Function] : Linkage.Aliases) {
    Name = toStringRef(In.sized("an alias"));
    Function = In.below(FunctionCount, "the function of an alias");
  }
  Linkage.RegistersUnknown = In.below(2, "a flag") != 0;
  if (Error Failure = In.error("linkage: "))
    return Failure;
  return Linkage;
}

} // namespace profcc
