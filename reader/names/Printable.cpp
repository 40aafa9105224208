#include "reader/names/Printable.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace profcc {

/// The controls that reorder the text around them, and two characters that XML
/// does not allow.
static bool isUnsafeToShow(UTF32 C) {
  return (C >= 0x202A && C <= 0x202E) || (C >= 0x2066 && C <= 0x2069) ||
         C == 0xFFFE || C == 0xFFFF;
}

std::string validUtf8(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

std::string printable(StringRef Text) {
  if (all_of(Text, isPrint))
    return Text.str();
  std::string Valid = validUtf8(Text), Result;
  for (StringRef Rest = Valid; !Rest.empty();) {
    StringRef Bytes = Rest.take_front(getNumBytesForUTF8(Rest.front()));
    Rest = Rest.drop_front(Bytes.size());
    const UTF8 *Start = Bytes.bytes_begin();
    UTF32 C = 0;
    convertUTF8Sequence(&Start, Bytes.bytes_end(), &C, strictConversion);
    if ((C < 0x20 && C != '\t') || (C >= 0x7F && C < 0xA0))
      Result += "\\x" + utohexstr(C, /*LowerCase=*/false, /*Width=*/2);
    else if (isUnsafeToShow(C))
      Result += "\\u" + utohexstr(C);
    else
      Result += Bytes;
  }
  return Result;
}

std::string pathOnOneLine(StringRef Path) {
  bool HasControl =
      any_of(Path, [](char C) { return isASCII(C) && !isPrint(C); });
  return HasControl ? printable(Path) : Path.str();
}

std::size_t columnsOf(StringRef Text) {
  if (isASCII(Text))
    return Text.size();
  int Columns = sys::unicode::columnWidthUTF8(Text);
  if (Columns >= 0)
    return Columns;
  // LLVM gives no width to some characters. Take one column for each.
  return count_if(Text, [](char C) { return (C & 0xc0) != 0x80; });
}

} // namespace profcc
