#include "reader/names/Names.h"

#include "reader/names/NameTokens.h"

#include "llvm/Demangle/Demangle.h"

#include <cstdlib>
#include <cxxabi.h>
#include <memory>

using namespace llvm;

namespace profcc {
namespace {

std::string withoutTemplateArguments(StringRef Name) {
  std::string Folded;
  while (!Name.empty()) {
    StringRef Token = takeToken(Name);
    Folded += Token;
    if (Token == "<") {
      skipBrackets(Name, Token);
      Folded += '>';
    }
  }
  return Folded;
}

using Allocated = std::unique_ptr<char, decltype(&std::free)>;

/// LLVM's demangler rejects the generic lambdas that clang names "$_0" and so
/// on. The C++ library's reads those, but not the constraints of C++20.
std::optional<std::string> demangleGenericLambda(StringRef LinkageName) {
  if (!LinkageName.starts_with("_Z") || !LinkageName.contains("$_"))
    return std::nullopt;
  Allocated Name(
      abi::__cxa_demangle(LinkageName.str().c_str(), nullptr, nullptr, nullptr),
      std::free);
  return Name ? std::optional<std::string>(Name.get()) : std::nullopt;
}

/// Cuts a deduced return type and the parameters off a function's full name.
StringRef withoutSignature(StringRef Name) {
  Name.consume_front("auto ");
  int Depth = 0;
  for (std::size_t At = Name.size(); At-- != 0;) {
    Depth += (Name[At] == ')') - (Name[At] == '(');
    if (Name[At] == '(' && Depth == 0)
      return Name.take_front(At);
  }
  return Name;
}

} // namespace

std::string displayName(StringRef LinkageName) {
  LinkageName.consume_front("\1"); // How the IR spells an asm label.
  std::string Demangled;
  if (nonMicrosoftDemangle(LinkageName, Demangled))
    return Demangled;
  return demangleGenericLambda(LinkageName).value_or(LinkageName.str());
}

std::string qualifiedName(StringRef LinkageName) {
  if (!LinkageName.starts_with("_Z"))
    return displayName(LinkageName);
  std::string Terminated = LinkageName.str();
  ItaniumPartialDemangler Demangler;
  if (Demangler.partialDemangle(Terminated.c_str()))
    return withoutSignature(displayName(LinkageName)).str();
  if (!Demangler.isFunction())
    return displayName(LinkageName);
  Allocated Name(Demangler.getFunctionName(nullptr, nullptr), std::free);
  return Name.get();
}

std::string foldedName(StringRef LinkageName) {
  return withoutTemplateArguments(qualifiedName(LinkageName));
}

std::vector<StringRef> withFewerScopes(StringRef Name) {
  std::vector<StringRef> Tails{Name};
  // The type in "operator std::string" is not the function's own name.
  while (!Name.empty() && !Tails.back().starts_with("operator ")) {
    StringRef Token = takeToken(Name);
    if (Token == "<" || Token == "(")
      skipBrackets(Name, Token);
    else if (Token == "::")
      Tails.push_back(Name);
  }
  return Tails;
}

std::string briefName(StringRef LinkageName, std::size_t Width) {
  std::string Name = qualifiedName(LinkageName);
  if (Name.size() <= Width)
    return Name;
  Name = withoutTemplateArguments(Name);
  StringRef Tail;
  for (StringRef Shorter : withFewerScopes(Name))
    if (Tail.empty() || Tail.size() > Width)
      Tail = Shorter;
  if (Tail.size() <= LongestBriefName)
    return Tail.str();
  auto ContinuesCharacter = [](char C) { return (C & 0xC0) == 0x80; };
  return "..." + Tail.take_back(LongestBriefName - 3)
                     .drop_while(ContinuesCharacter)
                     .str();
}

} // namespace profcc
