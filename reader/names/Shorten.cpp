#include "reader/names/Shorten.h"

#include "reader/names/NameTokens.h"
#include "reader/names/Printable.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

#include <array>

using namespace llvm;

namespace profcc {
namespace {

constexpr StringLiteral Ellipsis = "...";

/// How much of a name to keep.
struct Detail {
  unsigned TemplateDepth;
  bool Parameters;
};

constexpr std::array<Detail, 5> FallingDetail = {
    {{2, true}, {1, true}, {1, false}, {0, true}, {0, false}}};

std::string elide(StringRef Name, Detail Keep) {
  return emptyBrackets(Name, Ellipsis, [&](Brackets Pair) {
    return Pair.AreAngles ? Pair.Depth == Keep.TemplateDepth
                          : Pair.Depth == 0 && !Keep.Parameters;
  });
}

/// Drops the brackets that elide has emptied, and a closing qualifier.
std::string withoutBrackets(StringRef Name) {
  Name.consume_back(" const");
  Name.consume_back("()");
  std::string Result = without(Name, {"<...>", "(...)"});
  return Result.ends_with("operator") ? Result + "()" : Result;
}

StringRef firstCharacter(StringRef Text) {
  return Text.take_front(getNumBytesForUTF8(Text.front()));
}

/// The longest end of Text that fits beside an ellipsis.
StringRef fittingEnd(StringRef Text, std::size_t Columns) {
  std::size_t Needed = columnsOf(Text) + Ellipsis.size();
  while (Needed > Columns && !Text.empty()) {
    StringRef First = firstCharacter(Text);
    Needed -= columnsOf(First);
    Text = Text.drop_front(First.size());
  }
  return Text;
}

/// Drops the return type that the name of a template instance starts with.
StringRef withoutReturnType(StringRef Name) {
  StringRef Result = Name;
  for (StringRef Rest = Name; !Rest.empty();) {
    StringRef Token = takeToken(Rest);
    if (Token == "(" || Token == "()" || Token.starts_with("operator"))
      break;
    if (Token == "<")
      skipBrackets(Rest, Token);
    else if (Token == " ")
      Result = Rest;
  }
  return Result;
}

} // namespace

std::string shortenName(StringRef Name, std::size_t Columns) {
  if (columnsOf(Name) <= Columns)
    return Name.str();
  std::string Plain = without(withoutReturnType(Name),
                              {"[abi:cxx11]", "__cxx11::"}),
              Short;
  for (Detail Keep : FallingDetail) {
    Short = elide(Plain, Keep);
    if (columnsOf(Short) <= Columns)
      return Short;
  }
  // Whole scopes go from the left. What is still too long then loses its end.
  Short = withoutBrackets(Short);
  if (columnsOf(Short) <= Columns || !StringRef(Short).contains("::"))
    return shortenText(Short, Columns);
  StringRef Rest =
      dropScopes(Short, Columns - std::min(Columns, Ellipsis.size()));
  std::string Elided = (Ellipsis + Rest).str();
  return columnsOf(Elided) <= Columns ? Elided : shortenText(Rest, Columns);
}

std::string shortenPath(StringRef Path, std::size_t Columns) {
  if (columnsOf(Path) <= Columns)
    return Path.str();
  StringRef End = fittingEnd(Path, Columns);
  if (std::size_t Slash = End.find('/'); Slash != StringRef::npos)
    return (Ellipsis + End.substr(Slash)).str();
  StringRef Name = Path.substr(Path.rfind('/') + 1);
  return columnsOf(Name) <= Columns ? Name.str() : (Ellipsis + End).str();
}

std::string shortenStart(StringRef Text, std::size_t Columns) {
  return columnsOf(Text) <= Columns
             ? Text.str()
             : (Ellipsis + fittingEnd(Text, Columns)).str();
}

std::string shortenText(StringRef Text, std::size_t Columns) {
  if (columnsOf(Text) <= Columns)
    return Text.str();
  std::string Result;
  for (std::size_t Used = Ellipsis.size(); !Text.empty();) {
    StringRef First = firstCharacter(Text);
    Used += columnsOf(First);
    if (Used > Columns)
      break;
    Result += First;
    Text = Text.drop_front(First.size());
  }
  return Result + Ellipsis.str();
}

} // namespace profcc
