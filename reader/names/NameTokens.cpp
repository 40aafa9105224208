#include "reader/names/NameTokens.h"

#include "reader/names/Printable.h"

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

std::string emptyBrackets(StringRef Name, StringRef Mark,
                          function_ref<bool(Brackets)> Empties) {
  std::string Result;
  unsigned Depth = 0;
  for (StringRef Rest = Name; !Rest.empty();) {
    std::size_t Start = Name.size() - Rest.size();
    StringRef Token = takeToken(Rest), After = Rest;
    Result += Token;
    Depth -= Token == ">" && Depth != 0;
    if (Token != "<" && Token != "(")
      continue;
    skipBrackets(After, Token);
    if (Empties({Token == "<", Depth, Start, Name.size() - After.size()})) {
      Result += Mark.str() + (Token == "<" ? '>' : ')');
      Rest = After;
    } else {
      Depth += Token == "<";
    }
  }
  return Result;
}

StringRef dropScopes(StringRef Name, std::size_t Width, std::size_t MostBytes) {
  StringRef Result = Name;
  for (StringRef Tail : withFewerScopes(Name))
    if (columnsOf(Result) > Width && Name.size() - Tail.size() <= MostBytes)
      Result = Tail;
  return Result;
}

std::string without(StringRef Name, ArrayRef<StringRef> Words) {
  std::string Rest = Name.str();
  for (StringRef Word : Words)
    Rest = join(to_vector(split(Rest, Word)), "");
  return Rest;
}

} // namespace profcc
