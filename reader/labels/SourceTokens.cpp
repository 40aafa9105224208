#include "reader/labels/SourceTokens.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace profcc {
namespace {

// Each of these returns the length of what Text starts with, or 0.

std::size_t lengthOfSplice(StringRef Text) {
  return Text.starts_with("\\\n") ? 2 : Text.starts_with("\\\r\n") ? 3 : 0;
}

/// Up to and with Closer, which is looked for from Start.
std::size_t lengthThrough(StringRef Text, StringRef Closer, std::size_t Start) {
  std::size_t At = Text.find(Closer, Start);
  return At == StringRef::npos ? Text.size() : At + Closer.size();
}

std::size_t lengthOfComment(StringRef Text) {
  if (Text.starts_with("/*"))
    return lengthThrough(Text, "*/", 2);
  if (!Text.starts_with("//"))
    return 0;
  std::size_t At = 0;
  while (At < Text.size() && Text[At] != '\n')
    At += std::max<std::size_t>(lengthOfSplice(Text.substr(At)), 1);
  return At;
}

/// A quote that is never closed, as in `#error don't`, ends with its line.
std::size_t lengthOfQuoted(StringRef Text) {
  if (Text[0] != '"' && Text[0] != '\'')
    return 0;
  std::size_t At = 1;
  while (At < Text.size() && Text[At] != '\n' && Text[At] != Text[0])
    At += std::max<std::size_t>(lengthOfSplice(Text.substr(At)),
                                Text[At] == '\\' ? 2 : 1);
  return std::min(Text.size(), At + (At < Text.size() && Text[At] != '\n'));
}

/// A name, a number or a raw string.
std::size_t lengthOfWord(StringRef Text) {
  bool IsNumber = isDigit(Text[0]);
  StringRef Word = Text.take_while([&](char C) {
    return isAlnum(C) || C == '_' || C == '$' || !isASCII(C) ||
           (IsNumber && (C == '\'' || C == '.'));
  });
  StringRef Rest = Text.substr(Word.size());
  if (!is_contained({"R", "LR", "uR", "UR", "u8R"}, Word) ||
      !Rest.consume_front("\""))
    return Word.size();
  return lengthThrough(Text, (")" + Rest.split('(').first + "\"").str(),
                       Word.size());
}

std::size_t lengthOfOperators(StringRef Text) {
  std::size_t At = 0;
  while (At < Text.size() && StringRef("+-*/%&|^<>=!~.:?").contains(Text[At]) &&
         !lengthOfComment(Text.substr(At)))
    ++At;
  return At;
}

std::size_t lengthOfToken(StringRef Text) {
  for (auto *Length : {lengthOfQuoted, lengthOfWord, lengthOfOperators})
    if (std::size_t Found = Length(Text))
      return Found;
  return 1;
}

std::size_t lengthOfGap(StringRef Text) {
  return isSpace(Text[0])
             ? 1
             : std::max(lengthOfSplice(Text), lengthOfComment(Text));
}

/// Without the comments and blanks at its end.
std::size_t lengthOfDirective(StringRef Text) {
  std::size_t End = 0;
  for (std::size_t At = 0; At < Text.size() && Text[At] != '\n';) {
    if (std::size_t Gap = lengthOfGap(Text.substr(At)))
      At += Gap;
    else
      End = At += lengthOfToken(Text.substr(At));
  }
  return End;
}

} // namespace

std::vector<SourceToken> cutIntoTokens(StringRef Text) {
  std::vector<SourceToken> Tokens;
  Text.consume_front("\xEF\xBB\xBF");
  for (std::uint32_t Line = 1; !Text.empty();) {
    std::size_t Length = lengthOfGap(Text);
    if (!Length) {
      Length = Text[0] == '#' ? lengthOfDirective(Text) : lengthOfToken(Text);
      Tokens.push_back({Text.take_front(Length), Line});
    }
    Line += Text.take_front(Length).count('\n');
    Text = Text.drop_front(Length);
  }
  return Tokens;
}

} // namespace profcc
