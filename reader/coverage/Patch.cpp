#include "reader/coverage/Patch.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace profcc {
namespace {

/// Git quotes an unusual name as C does: "caf\303\251.c". Text follows the
/// opening quote.
std::string unquote(StringRef Text) {
  constexpr StringLiteral Letters = "abtnvfr", Meanings = "\a\b\t\n\v\f\r";
  std::string Name;
  while (!Text.empty() && Text.front() != '"') {
    bool Escaped = Text.size() > 1 && Text.consume_front("\\");
    unsigned Byte = 0;
    if (Escaped && Text.size() >= 3 &&
        !Text.take_front(3).getAsInteger(8, Byte)) {
      Name += static_cast<char>(Byte);
      Text = Text.drop_front(3);
      continue;
    }
    std::size_t Letter = Escaped ? Letters.find(Text.front()) : StringRef::npos;
    Name += Letter == StringRef::npos ? Text.front() : Meanings[Letter];
    Text = Text.drop_front();
  }
  return Name;
}

/// Header is what follows "--- " or "+++ ". A tab comes before the time.
std::string nameIn(StringRef Header) {
  return Header.consume_front("\"") ? unquote(Header)
                                    : Header.split('\t').first.rtrim(' ').str();
}

/// One side of a hunk's header: "-12,3", or "+7" for one line.
struct Range {
  std::uint32_t First = 0;
  std::uint32_t Size = 1;

  bool consume(StringRef &Text, StringRef Sign) {
    return Text.consume_front(Sign) && !Text.consumeInteger(10, First) &&
           !(Text.consume_front(",") && Text.consumeInteger(10, Size));
  }
};

class Parser {
public:
  explicit Parser(StringRef Text) : Rest(Text) {}
  Expected<std::vector<PatchedFile>> parse();

private:
  StringRef takeLine();
  Error startFile(StringRef OldName, StringRef NewName);
  Error readHunk(StringRef Header);
  void readRemark(StringRef Line);
  void endAnnounced();
  Error failure(const Twine &Cause) const {
    return createStringError("line " + Twine(LineNumber) + ": " + Cause);
  }

  StringRef Rest;
  std::size_t LineNumber = 0;
  std::vector<PatchedFile> Files;
  StringSet<> Seen;
  /// The file that git has named, until its hunks begin. It may have none.
  std::string Announced;
  bool IsRenamed = false;
};

StringRef Parser::takeLine() {
  StringRef Line;
  std::tie(Line, Rest) = Rest.split('\n');
  ++LineNumber;
  return Line.rtrim('\r');
}

Error Parser::startFile(StringRef OldName, StringRef NewName) {
  if (NewName != "/dev/null" && !Seen.insert(NewName).second)
    return failure(NewName +
                   " is changed a second time, which moves the lines of the "
                   "first; give one diff of all the commits, as 'git diff "
                   "BASE...HEAD' writes");
  PatchedFile &File = Files.emplace_back();
  File.ChangesWholeFile = std::exchange(IsRenamed, false) ||
                          OldName == "/dev/null" || NewName == "/dev/null";
  Announced.clear();
  if (NewName == "/dev/null")
    std::swap(OldName, NewName);
  File.Names.push_back(NewName.str());
  // A first folder that differs between the sides, as "a" and "b" do, may be no
  // part of the path.
  auto [Side, Below] = NewName.split('/');
  if (!Side.empty() && !Below.empty() && Side != OldName.split('/').first)
    File.Names.push_back(Below.str());
  return Error::success();
}

void Parser::endAnnounced() {
  if (!Announced.empty())
    Files.push_back({{std::exchange(Announced, "")}, {}, {}, {}, true});
  IsRenamed = false;
}

/// A diff that only renames files, or changes binary ones, has no hunk.
void Parser::readRemark(StringRef Line) {
  IsRenamed |=
      Line.starts_with("rename from ") || Line.starts_with("copy from ");
  if (Line.consume_front("diff --git ")) {
    endAnnounced();
    auto [Old, New] = Line.rsplit(" b/");
    Announced = New.empty() ? Line : New;
  } else if (Announced.empty() && Line.consume_front("Only in ")) {
    auto [Folder, Name] = Line.split(": ");
    Announced = (Folder + "/" + Name).str();
    endAnnounced();
  } else if (Announced.empty() && Line.consume_front("Binary files ")) {
    Announced = Line.rsplit(" differ").first.rsplit(" and ").second;
    endAnnounced();
  }
}

/// The lines of a hunk are counted, since an added "++ x" looks like a header.
Error Parser::readHunk(StringRef Header) {
  if (Header.starts_with("@@@"))
    return failure("this is the combined diff of a merge; give a diff against "
                   "one parent");
  Range Old, New;
  if (Files.empty() || !Old.consume(Header, "@@ -") ||
      !New.consume(Header, " +"))
    return failure("this is not the header of a hunk in a unified diff");
  while (Old.Size || New.Size) {
    if (Rest.empty())
      return failure("the diff ends in the middle of a hunk");
    StringRef Line = takeLine();
    // Editors and mailers strip the space from an empty line of context.
    char Sign = Line.empty() ? ' ' : Line.front();
    if (Sign == '\\') // "\ No newline at end of file"
      continue;
    bool InOld = Sign == ' ' || Sign == '-', InNew = Sign == ' ' || Sign == '+';
    if (!(InOld || InNew) || (InOld && !Old.Size) || (InNew && !New.Size))
      return failure("the hunk does not have the lines that its header counts");
    if (Sign == '+')
      Files.back().Added[New.First] = Line.drop_front();
    else
      (InNew ? Files.back().Context : Files.back().Removed)[Old.First++] =
          Line.substr(1);
    Old.Size -= InOld;
    New.Size -= InNew;
    New.First += InNew;
  }
  if (Rest.starts_with("+")) {
    takeLine();
    return failure("the hunk has more lines than its header counts");
  }
  return Error::success();
}

Expected<std::vector<PatchedFile>> Parser::parse() {
  Rest.consume_front("\xEF\xBB\xBF");
  if (Rest.trim().contains('\r') && !Rest.trim().contains('\n'))
    return createStringError("its lines end in CR alone, not in LF or CRLF");
  bool IsEmpty = Rest.trim().empty();
  while (!Rest.empty()) {
    StringRef Line = takeLine();
    readRemark(Line);
    if (Line.starts_with("--- ") && Rest.starts_with("+++ ")) {
      if (Error Failure = startFile(nameIn(Line.drop_front(4)),
                                    nameIn(takeLine().drop_front(4))))
        return Failure;
      if (Rest.ltrim().starts_with("Property changes on:")) // Subversion's.
        continue;
      // To skip a damaged header would hide the lines of its hunk from a gate.
      if (Error Failure = readHunk(takeLine()))
        return Failure;
    } else if (Line.starts_with("@@")) {
      if (Error Failure = readHunk(Line))
        return Failure;
    }
  }
  endAnnounced();
  if (Files.empty() && !IsEmpty)
    return createStringError("is not a unified diff in UTF-8, as 'git diff "
                             "--no-color' and 'diff -u' write");
  return std::move(Files);
}

} // namespace

Expected<std::vector<PatchedFile>> parsePatch(StringRef Text) {
  Expected<std::vector<PatchedFile>> Files = parseWholePatch(Text);
  if (Files)
    std::erase_if(*Files, [](auto &File) { return File.Added.empty(); });
  return Files;
}

Expected<std::vector<PatchedFile>> parseWholePatch(StringRef Text) {
  return Parser(Text).parse();
}

} // namespace profcc
