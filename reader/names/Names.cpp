#include "reader/names/Names.h"

#include "reader/names/Shorten.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Demangle/ItaniumDemangle.h"
#include "llvm/Support/Allocator.h"

#include <cstdlib>

using namespace llvm;

namespace profcc {
namespace {

using itanium_demangle::Node;

struct NodeMemory {
  template <typename Kind, typename... Types>
  Kind *makeNode(Types &&...Arguments) {
    return new (Memory.Allocate<Kind>())
        Kind(std::forward<Types>(Arguments)...);
  }
  void *allocateNodeArray(std::size_t Size) {
    return Memory.Allocate<Node *>(Size);
  }
  void reset() { Memory.Reset(); }

  BumpPtrAllocator Memory;
};

/// LLVM's demangler, with one repair. It forgets the template arguments of a
/// name that is local to a function before it reads the parameters, which refer
/// to them. So it rejects a generic lambda, such as
/// "_ZZ4mainENK3$_0clIiEEDaT_".
struct Demangler
    : itanium_demangle::AbstractManglingParser<Demangler, NodeMemory> {
  explicit Demangler(StringRef Name)
      : AbstractManglingParser(Name.begin(), Name.end()) {}

  /// There is a State for the name of a function, and none for that of a type.
  Node *parseName(NameState *State = nullptr) {
    Node *Name = AbstractManglingParser::parseName(State);
    if (State)
      LastArguments.assign(OuterTemplateParams.begin(),
                           OuterTemplateParams.end());
    return Name;
  }

  Node *parseLocalName(NameState *State) {
    Node *Name = AbstractManglingParser::parseLocalName(State);
    if (State && TemplateParams.empty() && !LastArguments.empty()) {
      for (Node *Argument : LastArguments)
        OuterTemplateParams.push_back(Argument);
      TemplateParams.push_back(&OuterTemplateParams);
    }
    return Name;
  }

  SmallVector<Node *> LastArguments;
};

std::string demangled(StringRef LinkageName, bool WithSignature) {
  LinkageName.consume_front("\1"); // How the IR spells an asm label.
  std::string Text;
  if (!LinkageName.starts_with("_Z"))
    return nonMicrosoftDemangle(LinkageName, Text) ? Text : LinkageName.str();

  Demangler Parser(LinkageName);
  const Node *Tree = Parser.parse();
  if (!Tree)
    return LinkageName.str();
  if (!WithSignature && Tree->getKind() == Node::KFunctionEncoding)
    Tree = static_cast<const itanium_demangle::FunctionEncoding *>(Tree)
               ->getName();
  itanium_demangle::OutputBuffer Out;
  Tree->print(Out);
  Text = std::string_view(Out);
  std::free(Out.getBuffer());
  return Text;
}

} // namespace

std::string displayName(StringRef LinkageName) {
  return demangled(LinkageName, /*WithSignature=*/true);
}

std::string qualifiedName(StringRef LinkageName) {
  return demangled(LinkageName, /*WithSignature=*/false);
}

std::string foldedName(StringRef LinkageName) {
  return emptyBrackets(qualifiedName(LinkageName), "",
                       [](Brackets Pair) { return Pair.AreAngles; });
}

std::string briefName(StringRef LinkageName, std::size_t Width) {
  if (std::string Name = qualifiedName(LinkageName); Name.size() <= Width)
    return Name;
  return shortenStart(dropScopes(foldedName(LinkageName), Width),
                      LongestBriefName);
}

} // namespace profcc
