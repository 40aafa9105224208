#include "reader/names/NameTokens.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace profcc {
namespace {

StringRef firstToken(StringRef Name) {
  // The demangler puts no space between operator< and its template arguments,
  // as in "operator<<int>".
  if (StringRef After = Name; After.consume_front("operator<<") &&
                              !After.empty() &&
                              !StringRef("(<= ").contains(After.front()))
    return Name.drop_back(After.size() + 1);
  for (StringRef Whole :
       {"(anonymous namespace)", "()", "<>", "->", "::", "operator<=>",
        "operator<<=", "operator>>=", "operator<<", "operator>>",
        "operator<=", "operator>=", "operator->", "operator<", "operator>"})
    if (Name.starts_with(Whole))
      return Name.take_front(Whole.size());
  StringRef Word =
      Name.take_while([](char C) { return isAlnum(C) || C == '_'; });
  return Word.empty() ? Name.take_front() : Word;
}

} // namespace

StringRef takeToken(StringRef &Name) {
  StringRef Token = firstToken(Name);
  Name = Name.drop_front(Token.size());
  return Token;
}

void skipBrackets(StringRef &Name, StringRef Opening) {
  unsigned Angles = Opening == "<", Parentheses = Opening == "(";
  while (Angles + Parentheses != 0 && !Name.empty()) {
    StringRef Token = takeToken(Name);
    if (Token == "(")
      ++Parentheses;
    else if (Parentheses) // An angle in here may be a comparison.
      Parentheses -= Token == ")";
    else
      Angles += (Token == "<") - (Token == ">");
  }
}

} // namespace profcc
