#include "reader/labels/EditPlacement.h"

#include "reader/labels/SourceTokens.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace profcc {
namespace {

using TokenRange = ArrayRef<SourceToken>;

bool hasAnyOf(TokenRange Tokens, std::initializer_list<StringRef> Words) {
  return any_of(Tokens, [&](const SourceToken &Token) {
    return is_contained(Words, Token.Text);
  });
}

int depthChangeOf(const SourceToken &Token) {
  return (Token == "{") - (Token == "}");
}

/// How deep in braces the tokens end, and the least that they come to.
struct BraceDepth {
  int Last = 0, Least = 0;

  explicit BraceDepth(TokenRange Tokens) {
    for (const SourceToken &Token : Tokens)
      Least = std::min(Least, Last += depthChangeOf(Token));
  }
  bool isBalanced() const { return Last == 0 && Least == 0; }
};

/// Takes the tokens up to the end of a line off Rest.
TokenRange takeThrough(TokenRange &Rest, std::uint32_t Line) {
  TokenRange Taken =
      Rest.take_while([&](const SourceToken &T) { return T.Line <= Line; });
  Rest = Rest.drop_front(Taken.size());
  return Taken;
}

/// Calls Visit with each range of Old that differs, and what takes its place.
/// Lines that the patch keeps are compared too, as a new "/*" changes them.
void forEachEdit(const RevisionPair &Texts, TokenRange Old, TokenRange New,
                 function_ref<void(TokenRange, TokenRange)> Visit) {
  auto RunFrom = [](const Revision &Side, std::uint32_t Line) {
    std::uint32_t Length = 0;
    while (Side.OwnLines.contains(Line + Length))
      ++Length;
    return Length;
  };
  std::uint32_t OldLine = 0, NewLine = 0, Paired = 0;
  while (!Old.empty() || !New.empty()) {
    std::uint32_t Dropped = 1, Gained = 1;
    if (Paired == 0) {
      Dropped = RunFrom(Texts.Compiled, OldLine + 1);
      Gained = RunFrom(Texts.Other, NewLine + 1);
      if (Dropped == Gained) {
        Paired = Dropped;
        Dropped = Gained = 1;
      }
    }
    Paired -= Paired != 0;
    TokenRange From = takeThrough(Old, OldLine += Dropped),
               To = takeThrough(New, NewLine += Gained);
    while (!From.empty() && !To.empty() && From.front() == To.front().Text) {
      From = From.drop_front();
      To = To.drop_front();
    }
    while (!From.empty() && !To.empty() && From.back() == To.back().Text) {
      From = From.drop_back();
      To = To.drop_back();
    }
    if (!From.empty() || !To.empty())
      Visit(From, To);
  }
}

/// Where a function's body is among the tokens.
struct BodyExtent {
  std::uint32_t Function;
  const SourceToken *Open, *Close;
  bool IsConstexpr;
};

class EditPlacer {
public:
  EditPlacer(std::uint32_t File, TokenRange Tokens,
             ArrayRef<PlacedFunction> All, EditPlacement &Result);

  /// Returns what the edit changes, if that has no count.
  const char *place(TokenRange From, TokenRange To);

private:
  void findBody(std::uint32_t Index);
  TokenRange statementBefore(const SourceToken *At) const;
  bool actsWhereItIs(TokenRange From, TokenRange To,
                     const BodyExtent &Outer) const;
  bool placeOnLines(TokenRange From, ArrayRef<BodyExtent> Around);

  std::uint32_t File;
  TokenRange Tokens;
  ArrayRef<PlacedFunction> All;
  EditPlacement &Result;
  std::vector<BodyExtent> Bodies;
};

EditPlacer::EditPlacer(std::uint32_t File, TokenRange Tokens,
                       ArrayRef<PlacedFunction> All, EditPlacement &Result)
    : File(File), Tokens(Tokens), All(All), Result(Result) {
  for (auto [Index, Function] : enumerate(All))
    if (Function.Where.File == File && !Function.IsGenerated)
      findBody(Index);
  std::ranges::sort(Bodies, {}, &BodyExtent::Open);
}

/// Macros and #if can hide braces. So a body never goes past the last line that
/// the compiler gave the function, but for closing braces.
void EditPlacer::findBody(std::uint32_t Index) {
  const PlacedFunction &Function = All[Index];
  const SourceToken *At = std::ranges::lower_bound(Tokens, Function.Where.Line,
                                                   {}, &SourceToken::Line);
  auto IsWithin = [&] {
    return At != Tokens.end() && (At->Line <= Function.LastLine || *At == "}");
  };
  // The braces in `S(T t = {}) : a{1} {` are not all the body's.
  bool HasParameters = false, HasInitialisers = false;
  for (int Depth = 0; IsWithin(); ++At) {
    if (*At == "{" && HasParameters && Depth == 0 &&
        (!HasInitialisers || At[-1] == ")" || At[-1] == "}"))
      break;
    Depth += (*At == "(") - (*At == ")");
    HasParameters |= *At == ")";
    HasInitialisers |= HasParameters && Depth == 0 && *At == ":";
  }
  if (!IsWithin())
    return;
  const SourceToken *Open = At;
  for (int Depth = 0; IsWithin() && (Depth += depthChangeOf(*At)) != 0;)
    ++At;
  const SourceToken *Head = statementBefore(Open).begin();
  while (Head != Tokens.begin() && Head[-1].Line >= Function.Where.Line)
    Head = statementBefore(Head - 1).begin();
  Bodies.push_back({Index, Open, At, any_of(TokenRange(Head, Open), [](auto T) {
                      // Libraries spell it as in FMT_CONSTEXPR20.
                      return T.Text.contains_insensitive("constexpr") ||
                             T.Text.contains_insensitive("consteval");
                    })});
}

/// The tokens since the last statement or brace, such as `if (a) b =`.
TokenRange EditPlacer::statementBefore(const SourceToken *At) const {
  const SourceToken *First = At;
  while (First != Tokens.begin() && !hasAnyOf(First[-1], {";", "{", "}"}))
    --First;
  return {First, At};
}

/// Whether only the runs that reach the edited statement can notice the edit.
bool EditPlacer::actsWhereItIs(TokenRange From, TokenRange To,
                               const BodyExtent &Outer) const {
  if (!BraceDepth(From).isBalanced() || !BraceDepth(To).isBalanced())
    return false;
  TokenRange Before = statementBefore(From.begin());
  // After a label's colon, the edit is not of the label.
  while (!Before.empty() && hasAnyOf(Before.front(), {"case", "default"}) &&
         hasAnyOf(Before, {":"}))
    Before = Before.drop_until([](auto &T) { return T == ":"; }).drop_front();
  bool InSwitch = hasAnyOf({Outer.Open, From.begin()}, {"switch"});
  for (TokenRange Part : {Before, From, To}) {
    if (hasAnyOf(Part, {"case", "default", "catch", "static", "extern",
                        "thread_local", "_Thread_local", "__thread", "typedef",
                        "using", "constexpr", "enum", "_Pragma"}))
      return false;
    // A statement that starts with a macro may be a `case`.
    if (InSwitch && !Part.empty() && isUpper(Part.front().Text.front()) &&
        none_of(Part.front().Text, isLower) &&
        (Before.empty() || Part.begin() == Before.begin()))
      return false;
  }
  // A second statement after an `else` runs whichever way the `if` went.
  return none_of(std::array{From, To}, [&](TokenRange Part) {
    return hasAnyOf(Part, {"else"}) ||
           (hasAnyOf(Before, {"else"}) && hasAnyOf(Part, {";", "{"}));
  });
}

/// The lines go back to the start of the statement. If `a && b` becomes
/// `a || b`, the runs that never came to b are the ones that change.
bool EditPlacer::placeOnLines(TokenRange From, ArrayRef<BodyExtent> Around) {
  auto HasCount = [&](const SourceToken &Token) {
    return any_of(Around, [&](const BodyExtent &Body) {
      return std::ranges::binary_search(All[Body.Function].Counted,
                                        SourceLine{File, Token.Line});
    });
  };
  TokenRange Before = statementBefore(From.begin());
  // New code runs just before the token that follows it, unless a block ends.
  if (From.empty()) {
    if (From.begin() == Tokens.end() || *From.begin() == "}")
      return false;
    From = *From.begin();
  }
  if (!all_of(From,
              [&](const SourceToken &Token) {
                return HasCount(Token) || depthChangeOf(Token) != 0;
              }) ||
      none_of(From, HasCount))
    return false;
  for (const SourceToken &Token : TokenRange(Before.begin(), From.end()))
    Result.Lines.insert({File, Token.Line});
  return true;
}

const char *EditPlacer::place(TokenRange From, TokenRange To) {
  if (any_of(concat<const SourceToken>(From, To),
             [](const SourceToken &Token) { return Token.isDirective(); }))
    return "a macro or another directive";
  SmallVector<BodyExtent> Around;
  copy_if(Bodies, std::back_inserter(Around), [&](const BodyExtent &Body) {
    return Body.Open < From.begin() && From.end() <= Body.Close;
  });
  if (Around.empty() || BraceDepth({Around.front().Open, From.begin()}).Last +
                                BraceDepth(To).Least <=
                            0)
    return "code outside the body of any function, such as a type or a global";
  if (Around.front().IsConstexpr)
    return "a constexpr function, which may run in the compiler";
  if (!actsWhereItIs(From, To, Around.front()) || !placeOnLines(From, Around))
    for (const BodyExtent &Body : Around)
      Result.Functions.insert(Body.Function);
  return nullptr;
}

} // namespace

void EditPlacement::add(std::uint32_t File, const RevisionPair &Texts,
                        ArrayRef<PlacedFunction> All) {
  std::vector<SourceToken> Old = cutIntoTokens(Texts.Compiled.Text),
                           New = cutIntoTokens(Texts.Other.Text);
  // The compiler's lines are then not those of the text.
  if (auto Renumbers = find_if(Old,
                               [](const SourceToken &Token) {
                                 StringRef Name = Token.Text.substr(1).ltrim();
                                 return Token.isDirective() &&
                                        (Name.starts_with("line") ||
                                         !Name.take_while(isDigit).empty());
                               });
      Renumbers != Old.end())
    return Rest.push_back(
        {{File, Renumbers->Line}, "a file whose lines #line renumbers"});

  EditPlacer Placer(File, Old, All, *this);
  forEachEdit(Texts, Old, New, [&](TokenRange From, TokenRange To) {
    const char *What = Placer.place(From, To);
    if (!What || (!Rest.empty() && Rest.back().Where.File == File))
      return;
    Rest.push_back({{File, (From.empty() ? To : From).front().Line}, What});
  });
}

} // namespace profcc
