#include "reader/model/Names.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"

#include <cstdlib>
#include <cxxabi.h>
#include <memory>

using namespace llvm;

namespace profcc {
namespace {

/// The length of a leading "operator<" or the like, whose angles are no
/// brackets, or else 0.
std::size_t angledOperatorAt(StringRef Name, std::size_t At) {
  StringRef Rest = Name.drop_front(At);
  bool InWord = At && (isAlnum(Name[At - 1]) || Name[At - 1] == '_');
  if (InWord || !Rest.consume_front("operator"))
    return 0;
  for (StringRef Sign :
       {"<=>", "<<=", ">>=", "->*", "<<", ">>", "<=", ">=", "->", "<", ">"}) {
    if (!Rest.starts_with(Sign))
      continue;
    // In "operator<<int>", the second angle opens the template's arguments.
    bool OpensArguments =
        Sign == "<<" && Rest.size() > 2 && (isAlnum(Rest[2]) || Rest[2] == '_');
    return Name.size() - At - Rest.size() + Sign.size() - OpensArguments;
  }
  return 0;
}

std::string withoutTemplateArguments(StringRef Name) {
  std::string Folded;
  unsigned Angles = 0;
  unsigned Parentheses = 0; // Within angles, where they may hold a comparison.
  for (std::size_t At = 0; At < Name.size();) {
    StringRef Token =
        Name.substr(At, std::max<std::size_t>(angledOperatorAt(Name, At), 1));
    At += Token.size();
    if (Angles && Token == "(")
      ++Parentheses;
    else if (Parentheses)
      Parentheses -= Token == ")";
    else if (Angles && Token == ">")
      --Angles;
    if (!Angles)
      Folded += Token;
    if (!Parentheses && Token == "<")
      ++Angles;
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
  LinkageName.consume_front("\1"); // How the IR marks an asm label.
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
  int Depth = 0;
  // The type in "operator std::string" is not the function's own name.
  for (std::size_t At = 0;
       At < Name.size() && !Tails.back().starts_with("operator "); ++At) {
    char C = Name[At];
    Depth += (C == '<' || C == '(') - (C == '>' || C == ')');
    if (Depth == 0 && Name.substr(At).starts_with("::"))
      Tails.push_back(Name.substr(At + 2));
  }
  return Tails;
}

std::string briefName(StringRef LinkageName, std::size_t Room) {
  std::string Name = qualifiedName(LinkageName);
  if (Name.size() <= Room)
    return Name;
  Name = withoutTemplateArguments(Name);
  StringRef Tail;
  for (StringRef Shorter : withFewerScopes(Name))
    if (Tail.empty() || Tail.size() > Room)
      Tail = Shorter;
  if (Tail.size() <= LongestBriefName)
    return Tail.str();
  auto ContinuesCharacter = [](char C) { return (C & 0xC0) == 0x80; };
  return "..." + Tail.take_back(LongestBriefName - 3)
                     .drop_while(ContinuesCharacter)
                     .str();
}

} // namespace profcc
